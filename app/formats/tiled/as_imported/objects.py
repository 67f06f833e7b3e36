"""Working the edits of entities into a map's objects."""

import cmath
import copy
import math
from collections.abc import Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from ....world.entity import Entity
from ....world.kinds import Field, Kind, Picture
from ....world.spec import Spec
from ....world.values import Values, filled, mapped
from ...writing import Export
from ..flips import mirror_bits
from ..layers import FlatLayer
from ..objects import Placed
from ..typed import as_in_tiled, fields_of
from .baseline import Since
from .frame import Frame
from .layer_tree import LayerTree
from .layers import edit_head
from .markup import SHAPE_TAGS, add_to, child, number, put, remove_all, spelled
from .properties import edit_properties

_TAGS = {"ellipse": "ellipse", "point": "point", "polygon": "polygon", "path": "polyline"}
_BLANK = Placed(Entity(0, "", math.nan, math.nan, math.nan, math.nan, shape="box"), (0, 0), (0, 0), (0, 0))


class _Source(NamedTuple):
    placed: Placed
    element: Element
    group: Element
    offset: complex
    """Of its group, before any edit."""


def edit_objects(
    job: Export, since: Since, frame: Frame, root: Element, tree: LayerTree, flats: Sequence[FlatLayer]
) -> None:
    pairs = zip(flats, tree.leaves, strict=True)
    groups = {flat.path: element for flat, element in pairs if element.tag == "objectgroup"}
    found = [
        (each, group, offset)
        for group in groups.values()
        for offset in [tree.offset_of(group)]
        for each in group.findall("object")
    ]
    sources = {
        placed.entity.id: _Source(placed, *place)
        for placed, place in zip(since.baseline.objects, found, strict=True)
    }
    layers = _edit_layers(since, tree, groups, {entity.layer for entity in job.entities})
    members: dict[Element, list[Element]] = {group: [] for group in (*groups.values(), *layers.values())}
    offsets = {group: tree.offset_of(group) for group in members if tree.holds(group)}
    objects, staying = _Objects(since, frame, root, sources), set[Element]()
    # The new ones first, since they are copied from others as those were imported.
    for entity in sorted(job.entities, key=lambda entity: entity.id in sources):
        source, group = sources.get(entity.id), layers[entity.layer]
        if not source:
            members[group].append(objects.new(entity, offsets[group]))
            continue
        if entity.layer == source.placed.entity.layer:
            group = source.group
            staying.add(source.element)
        else:
            members[group].append(source.element)
        objects.edit(source.element, source.placed, entity, offsets[group], source.offset)
    for group, arriving in members.items():
        group[:] = [each for each in group if each.tag != "object" or each in staying] + arriving


def _edit_layers(
    since: Since, tree: LayerTree, groups: dict[str, Element], used: set[int]
) -> dict[int, Element]:
    """The object layer for each entity layer that has one, or needs one."""
    was, now = ({layer.id: layer for layer in spec.entity_layers} for spec in (since.was, since.now))
    elements: dict[int, Element] = {}
    for path, element in groups.items():
        if (layer := since.baseline.entity_layers[path]) in now:
            elements.setdefault(layer, element)
        else:
            tree.remove(element)
    offsets = {layer: tree.offset_of(element) for layer, element in elements.items()}
    elements |= {
        key: tree.new("objectgroup", now[key].name) for key in now if key in used and key not in elements
    }
    moved = tree.arrange([elements[key] for key in now if key in elements])
    for key, element in elements.items():
        edit_head(tree, element, was.get(key, now[key]), now[key], is_moved=element in moved)
        tree.set_offset(element, offsets.get(key, 0j))
    return elements


class _Objects:
    def __init__(self, since: Since, frame: Frame, root: Element, sources: dict[int, _Source]) -> None:
        self._since, self._frame, self._root = since, frame, root
        self._ids = {key: int(number(source.element, "id")) for key, source in sources.items()}
        last = max(int(number(root, "nextobjectid")) - 1, *self._ids.values(), 0)
        self._id_shift = max(0, last - max(sources, default=0))
        """A new object does not get the id of one that was deleted in Tiled."""
        self._models = {_look(each.placed.entity, since.was): each for each in reversed(sources.values())}
        self._tiles = {
            each.placed.entity.sprite: each.placed
            for each in sources.values()
            if each.placed.gid and each.placed.entity.sprite
        }

    def new(self, entity: Entity, offset: complex) -> Element:
        """One that is like an imported object also gets its template, font and types."""
        model = self._models.get(_look(entity, self._since.now))
        if model and model.placed.entity.properties.keys() <= entity.properties.keys():
            element, was = copy.deepcopy(model.element), model.placed
        else:
            element, was = Element("object", id="0"), _BLANK
        put(element, "id", self._id_of(entity.id))
        free = max(self._id_of(entity.id) + 1, int(number(self._root, "nextobjectid")))
        put(self._root, "nextobjectid", free)
        self.edit(element, was, entity, offset, None)
        return element

    def edit(
        self, element: Element, placed: Placed, now: Entity, offset: complex, old_offset: complex | None
    ) -> None:
        was = placed.entity
        if was.name != now.name:
            put(element, "name", now.name, None if "template" in element.attrib else "")
        is_reshaped = self._is_reshaped(was, now)
        # What it had from its old tile must now be its own.
        is_bereft = is_reshaped and bool(placed.gid)
        if was.kind != now.kind or (is_bereft and now.kind != "marker"):
            is_class = "class" in element.attrib or self._root.get("version", "").startswith("1.9")
            put(element, "class" if is_class else "type", now.kind)
        self._edit_values(element, placed, now)
        if is_bereft:
            self._edit_values(element, replace(placed, entity=replace(was, properties={})), now)
        if is_reshaped:
            placed = self._reshape(element, placed, now)
        across, down = self._since.moved
        stays = math.isclose(was.x + across, now.x, abs_tol=1e-9) and math.isclose(
            was.y + down, now.y, abs_tol=1e-9
        )
        if stays and old_offset is not None and _form(was) == _form(now) and not is_reshaped:
            change = self._frame.moved + old_offset - offset
            add_to(element, "x", change.real, None)
            add_to(element, "y", change.imag, None)
            return
        # An object outside the map was moved to the world's edge, and stays outside until it is moved.
        corner = self._frame.corner
        centre = (
            complex(*placed.centre) + self._frame.moved
            if stays
            else self._frame.pixels(now.x + corner[0], now.y + corner[1])
        )
        position = (
            centre - offset - self._edit_form(element, placed, now) * cmath.rect(1, math.radians(now.turn))
        )
        put(element, "x", position.real)
        put(element, "y", position.imag)

    def _id_of(self, entity: int) -> int:
        return self._ids[entity] if entity in self._ids else entity + self._id_shift

    def _edit_values(self, element: Element, placed: Placed, now: Entity) -> None:
        was, spec = placed.entity, self._since.now
        if was.properties == now.properties and was.kind == now.kind:
            return
        fields = fields_of(now, spec)
        # An edit fills in every field. One that the object lacked, and that says nothing, stays out.
        known = fields_of(now if was is _BLANK.entity else was, self._since.was)
        old, new = (
            self._for_tiled(known, _whole(known, was.properties, spec)),
            self._for_tiled(fields, now.properties),
        )
        for name in placed.attributes:
            if old.pop(name, None) != (value := new.pop(name, None)):
                if name in ("visible", "opacity"):
                    put(element, name, value if isinstance(value, int | float) else 1)
                elif name == "text":
                    text = element.find("text")
                    (child(element, "text") if text is None else text).text = spelled(
                        "" if value is None else value
                    )
        edit_properties(element, old, new, fields)

    def _for_tiled(self, fields: Sequence[Field], values: Values) -> Values:
        left, top = self._frame.corner

        def link(_: Field, target: Any) -> Any:
            return self._id_of(target) if isinstance(target, int) else target

        def point(_: Field, cell: Any) -> Any:
            match cell:
                case [int(x), int(y)]:
                    return [x + left, y + top]
            return cell

        return as_in_tiled(fields, mapped(fields, values, {"entity": link, "point": point}))

    def _is_reshaped(self, was: Entity, now: Entity) -> bool:
        """Art that is given to a kind, or that the map has no tile for, leaves an object what it is."""
        (_, old_shape, old_sprite), (_, shape, sprite) = (
            _look(was, self._since.was),
            _look(now, self._since.now),
        )
        is_new_art = sprite != old_sprite and (bool(now.sprite) or was is _BLANK.entity)
        return shape != old_shape or (is_new_art and bool(sprite in self._tiles or self._gid_of(sprite)))

    def _reshape(self, element: Element, placed: Placed, now: Entity) -> Placed:
        """Give it its new shape or tile, and no size yet."""
        _, shape, sprite = _look(now, self._since.now)
        remove_all(element, *SHAPE_TAGS)
        for name in ("gid", "width", "height"):
            element.attrib.pop(name, None)
        blank = replace(_BLANK, entity=replace(_BLANK.entity, turn=placed.entity.turn), centre=placed.centre)
        if shape in _TAGS:
            child(element, _TAGS[shape])
        elif sprite and (tile := self._tiles.get(sprite)):
            return replace(blank, gid=tile.gid, anchor=tile.anchor)
        elif gid := self._gid_of(sprite):
            return replace(blank, gid=gid, anchor=(0, 1))
        return blank

    def _gid_of(self, sprite: Picture | None) -> int:
        columns = next(
            (each.columns for each in self._since.now.sheets if sprite and each.id == sprite.sheet), 0
        )
        if not (sprite and columns) or (sprite.columns, sprite.rows) != (1, 1):
            return 0
        return self._since.sprite_gids.get((sprite.sheet, sprite.row * columns + sprite.column), 0)

    def _edit_form(self, element: Element, placed: Placed, now: Entity) -> complex:
        """Returns the way from the object's position to its centre, before it is turned."""
        was, frame, shape = placed.entity, self._frame, _look(now, self._since.now)[1]
        if was.turn != now.turn:
            put(element, "rotation", now.turn, None if "template" in element.attrib else 0)
        if shape in ("polygon", "path") and now.points:
            start = complex(*placed.start)
            if _form(was)[:-1] == _form(now)[:-1]:
                return start - frame.pixels(*was.points[0])
            corners = [frame.pixels(x * now.facing, -y if now.flip_y else y) for x, y in now.points]
            middle = start - corners[0]
            pairs = (
                (round(part, 6) for part in ((each + middle).real, (each + middle).imag)) for each in corners
            )
            remove_all(element, *SHAPE_TAGS)
            child(element, _TAGS[shape], points=" ".join(",".join(map(spelled, pair)) for pair in pairs))
            return middle
        if shape == "point":
            return 0j
        size = complex(*placed.size)
        if (was.width, was.height) != (now.width, now.height):
            size = frame.pixels(now.width, now.height)
            put(element, "width", size.real)
            put(element, "height", size.imag)
        if placed.gid and (math.isnan(was.width) or (was.facing, was.flip_y) != (now.facing, now.flip_y)):
            put(element, "gid", placed.gid & ~mirror_bits(-1, True) | mirror_bits(now.facing, now.flip_y))
        return complex((0.5 - placed.anchor[0]) * size.real, (0.5 - placed.anchor[1]) * size.imag)


def _whole(fields: Sequence[Field], values: Values, spec: Spec) -> Values:
    whole = filled(fields, values, spec)
    records = (field for field in fields if field.type == "record" and isinstance(whole[field.name], dict))
    return whole | {field.name: _whole(field.fields, whole[field.name], spec) for field in records}


def _look(entity: Entity, spec: Spec) -> tuple[str, str, Picture | None]:
    kind = spec.all_kinds.get(entity.kind) or Kind(0, "untyped")
    return entity.kind, entity.shape or kind.shape, entity.sprite or kind.sprite


def _form(entity: Entity) -> tuple[object, ...]:
    return entity.width, entity.height, entity.points, entity.facing, entity.flip_y, entity.turn
