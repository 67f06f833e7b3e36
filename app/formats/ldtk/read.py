"""An LDtk project as a new world."""

import itertools
import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import Progress, silent, tracked
from ...world.fields import MAX_CELL_SIZE
from ...world.kinds import LEVEL_KIND
from ...world.spec import BLOCKS, Layer, Spec
from ...world.world import World
from ..images import find_image
from ..missing import Search
from ..naming import check_layer_count, chosen_layer, layer_names
from ..parsing import load_json
from ..reading import Choices, Import, Report
from ..solidity import unlikelihood
from ..sources import MAX_FILE_BYTES, Source
from . import model
from .entities import Population
from .layout import MAX_LEVELS, PlacedLevel, lay_out
from .levels import add_backgrounds
from .painter import Painter, Target
from .parts import PARTS
from .rules import LiveRules


def ldtk_choices(source: Source) -> Choices:
    project = _whole_project(source, silent, None)
    solid = _solid_layer(project, None)
    return Choices(
        tuple(layer.identifier for layer in _int_grids(project)),
        solid.identifier if solid else None,
        has_rules=any(layer.auto_rule_groups for layer in project.defs.layers),
    )


def read_ldtk(job: Import) -> None:
    project, report = _whole_project(job.source, job.progress, job.report, job.options.live_rules), job.report
    solid = _solid_layer(project, job.options.solid)
    report.facts.append(
        f"The solid layer, blocks, is {solid.identifier!r}." if solid else "No layer is solid."
    )
    drawn = [layer for layer in project.defs.layers if layer.type != "Entities"]
    grid = solid.grid_size if solid else drawn[0].grid_size if drawn else project.default_grid_size
    levels, bounds = lay_out(project, grid, report)
    layers, targets = _plan(drawn, solid, levels, report, job.options.live_rules)
    _note_losses(project, grid, report)
    spec = Spec(bounds.width, bounds.height, cell_size=min(grid, MAX_CELL_SIZE), layers=tuple(layers))
    if re.fullmatch("#[0-9a-fA-F]{6}", project.default_level_bg_color):
        spec = replace(spec, background=project.default_level_bg_color)
    with World.create(job.target, spec) as world:
        painter = Painter(world, project, targets, grid, job)
        rules = LiveRules(painter, levels, spec, job)
        painter.paint(levels)
        world.set_spec(rules.applied(world.spec))
        add_backgrounds(world, levels, grid, job)
        population = Population(world, project, levels, grid, job)
        population.place()
        used = {each.uid for each in _used_tilesets(project, job.options.live_rules)} | set(
            population.pictures.read
        )
        for tileset in (each for each in project.defs.tilesets if each.uid not in used):
            report.note(f"Tileset {tileset.identifier!r} is on no layer, and was left out.")
        if LEVEL_KIND in world.spec.all_kinds:
            report.facts.append(
                f"Its levels are entities of the kind {LEVEL_KIND!r}. Ctrl+F jumps to one by its name."
            )


def _int_grids(project: model.Project) -> list[model.LayerDef]:
    return [layer for layer in project.defs.layers if layer.type == "IntGrid"]


def _solid_layer(project: model.Project, wanted: str | None) -> model.LayerDef | None:
    """The user's choice, or else the likeliest that holds anything."""
    grids = _int_grids(project)
    if wanted is not None:
        place = chosen_layer(wanted, [layer.identifier for layer in grids], "IntGrid layer")
        return None if place is None else grids[place]
    filled = {
        each.layer_def_uid for each in project.instances() if each.int_grid or any(each.int_grid_csv or ())
    }
    return min(
        grids, key=lambda layer: (layer.uid not in filled, unlikelihood(layer.identifier)), default=None
    )


def _whole_project(
    source: Source, progress: Progress, report: Report | None, live: bool = False
) -> model.Project:
    """With the levels that are saved in separate files. It names all missing files at once."""
    project, search, size = load_json(source, model.Project, PARTS, report), Search(), 0
    places = [(world, place) for world in (project, *project.worlds) for place in range(len(world.levels))]
    for world, place in tracked(places[: MAX_LEVELS + 1], "Reading levels", progress):
        if (level := world.levels[place]).layer_instances is None and level.external_rel_path:
            with search.going_on():
                file = source.beside(level.external_rel_path, "level file")
                if (size := size + file.size) > MAX_FILE_BYTES:
                    raise CenoteError(
                        f"its level files come to more than the limit of {MAX_FILE_BYTES // 2**20:,} MB"
                    )
                whole = load_json(file, model.Level, PARTS, report)
                contents = {name: getattr(whole, name) for name in ("layer_instances", "field_instances")}
                world.levels[place] = replace(level, **contents)
    if report:
        for tileset in _used_tilesets(project, live):
            with search.going_on():
                if tileset.rel_path:
                    find_image(source, tileset.rel_path)
        search.refuse_if_failed()
    return project


def _used_tilesets(project: model.Project, live: bool) -> list[model.TilesetDef]:
    layers = {layer.uid: layer for layer in project.defs.layers}
    used = {
        each.tileset_of(layers[each.layer_def_uid])
        for each in project.instances()
        if each.layer_def_uid in layers
        and (
            each.auto_layer_tiles or each.grid_tiles or (live and layers[each.layer_def_uid].auto_rule_groups)
        )
    }
    return [tileset for tileset in project.defs.tilesets if tileset.uid in used]


def _plan(
    drawn: Sequence[model.LayerDef],
    solid: model.LayerDef | None,
    levels: Sequence[PlacedLevel],
    report: Report,
    live: bool,
) -> tuple[list[Layer], list[Target]]:
    """The world's layers, back to front, and where each of LDtk's goes."""
    check_layer_count(len(drawn))
    instances = [instance for level, _ in levels for instance in level.layer_instances or ()]
    tiled = {each.layer_def_uid for each in instances if each.auto_layer_tiles or each.grid_tiles}
    shown = {each.layer_def_uid for each in instances if each.visible}
    hidden = {each.layer_def_uid for each in instances if not each.visible}
    names, planes = layer_names(), itertools.count(BLOCKS + 1)
    layers, targets = [], []
    for layer in reversed(drawn):
        has_tiles = layer.uid in tiled or layer.type != "IntGrid" or bool(live and layer.auto_rule_groups)
        values = BLOCKS if layer is solid else next(planes) if layer.type == "IntGrid" else 0
        tiles = next(planes) if has_tiles else 0
        visible, opacity = layer.uid in shown, min(max(layer.display_opacity, 0), 1)
        if visible and layer.uid in hidden:
            report.note(f"Layer {layer.identifier!r} is hidden in some levels, and is now shown in all.")
        if values:
            name = "blocks" if layer is solid else names.claim(layer.identifier + " values" * has_tiles)
            layers.append(Layer(values, name, visible and not has_tiles, opacity=opacity))
        if tiles:
            layers.append(Layer(tiles, names.claim(layer.identifier), visible, opacity=opacity))
        if values and tiles:
            report.facts.append(
                f"{layers[-2].name!r} is hidden, since its look is in the layer {layers[-1].name!r}."
            )
        targets.append(Target(layer, values, tiles))
    return layers if solid else [*layers, Layer(BLOCKS, "blocks")], targets


def _note_losses(project: model.Project, grid: int, report: Report) -> None:
    if grid > MAX_CELL_SIZE:
        report.note(f"Cells of {grid} px were scaled to {MAX_CELL_SIZE} px.")
    for layer in project.defs.layers:
        if layer.parallax_factor_x or layer.parallax_factor_y:
            report.note(f"Layer {layer.identifier!r}: its parallax is not kept.")
        if layer.grid_size != grid and layer.type != "Entities":
            report.note(
                f"Layer {layer.identifier!r}: its {layer.grid_size} px grid was redrawn on {grid} px cells."
            )
