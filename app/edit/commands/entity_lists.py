"""Searching a world's entities, and checking them."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated

import msgspec
from msgspec import Meta

from ...entities.digests import Digest
from ...entities.kinds import Mention
from ...entities.problems import problems
from ...entities.references import linking_to
from ...world.entity import Entity
from ...world.spec import Spec
from .. import results
from ..command import Query, command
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

    def apply(self, editor: Editor) -> results.Found:
        world = editor.world
        found = [card for chunk in _cards(world).values() for card in chunk]
        counts = Counter(entity.kind for entity, _ in found)
        if self.kind is not None:
            kinds = {kind for kind in counts if kind.casefold() == self.kind.casefold()}
            found = [card for card in found if card[0].kind in kinds]
        linking = None if self.linking_to is None else [e.id for e in linking_to(world, {self.linking_to})]
        for ids in (set(ids) for ids in (self.ids, linking) if ids is not None):
            found = [card for card in found if card[0].id in ids]
        for word in self.text.casefold().split():
            number = int(word[1:]) if word.startswith("#") and word[1:].isdecimal() else None
            found = [card for card in found if word in card[1] or card[0].id == number]
        page = sorted((entity for entity, _ in found), key=attrgetter("id"))[self.offset :][: self.limit]
        return {"total": len(found), "entities": [entity._asdict() for entity in page], "counts": counts}


@command
class Check(Query, tag="check"):
    """Answer with the `total` of the entities' problems, and with the first `limit` of those `problems`:
    broken links, missing and wrong values, buried spawn points, and kinds over their greatest count."""

    limit: Count = 1000

    def apply(self, editor: Editor) -> results.Findings:
        found = problems(editor.world)
        listed = [each._asdict() | {"entity": each.entity._asdict()} for each in found[: self.limit]]
        return {"total": len(found), "problems": listed}


@Digest
def _cards(entities: Sequence[Entity], spec: Spec) -> list[tuple[Mention, str]]:
    """Each with the text that a search reads."""
    return [
        (Mention.of(e), f"{e.kind} {e.name} {msgspec.json.encode(e.properties).decode()}".casefold())
        for e in entities
    ]
