"""Searching a world's entities, and checking them."""

from collections import Counter
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ...entities.problems import problems
from ...entities.references import links_of
from ...world.entity import Entity
from ..command import Query, Result, command
from ..editor import Editor

Count = Annotated[int, Meta(ge=0, le=10_000)]


@command
class FindEntities(Query, tag="find_entities"):
    """Answer with the `total` of entities that have every word of `text` in their kind, name or properties,
    and with `limit` of those `entities` from `offset` on, by id. The word `#7` asks for the id 7. Only
    those are searched that are of a `kind`, among `ids` or `linking_to` an entity, if given. `counts` has
    the whole world's number of each kind."""

    text: Annotated[str, Meta(max_length=200)] = ""
    kind: str | None = None
    ids: Annotated[list[int], Meta(max_length=10_000)] | None = None
    linking_to: int | None = None
    offset: Annotated[int, Meta(ge=0, le=2**31)] = 0
    limit: Count = 100

    def apply(self, editor: Editor) -> Result:
        spec, found = editor.world.spec, list(editor.world.all_entities())
        counts = Counter(entity.kind for entity in found)
        if self.kind is not None:
            found = [entity for entity in found if entity.kind.casefold() == self.kind.casefold()]
        if self.ids is not None:
            wanted = set(self.ids)
            found = [entity for entity in found if entity.id in wanted]
        if self.linking_to is not None:
            found = [entity for entity in found if self.linking_to in links_of(entity, spec)]
        for word in self.text.casefold().split():
            if word.startswith("#") and word[1:].isdecimal():
                found = [entity for entity in found if entity.id == int(word[1:]) or word in _text_of(entity)]
            else:
                found = [entity for entity in found if word in _text_of(entity)]
        found.sort(key=lambda entity: entity.id)
        page = found[self.offset : self.offset + self.limit]
        return {"total": len(found), "entities": [_row(entity) for entity in page], "counts": counts}


@command
class Check(Query, tag="check"):
    """Answer with the `total` of the entities' problems, and with the first `limit` of those `problems`:
    broken links, missing and wrong values, buried spawn points, and kinds over their greatest count."""

    limit: Count = 1000

    def apply(self, editor: Editor) -> Result:
        found = problems(editor.world)
        listed = [
            {"fault": p.fault, "text": p.text, "entity": _row(p.entity)} for p in islice(found, self.limit)
        ]
        return {"total": len(listed) + sum(1 for _ in found), "problems": listed}


def _text_of(entity: Entity) -> str:
    values = msgspec.json.encode(entity.properties).decode() if entity.properties else ""
    return f"{entity.kind} {entity.name} {values}".casefold()


def _row(entity: Entity) -> dict[str, Any]:
    return {name: getattr(entity, name) for name in ("id", "kind", "name", "x", "y", "layer")}
