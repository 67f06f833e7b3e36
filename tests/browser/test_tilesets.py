import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from cenote.tiles.template import template
from cenote.world.blocks import Rule, Sprite
from tests.browser.driver import bytes_of
from tests.tiles.art import noise, png, sent
from tests.tiles.reference import decoded

RED, GREEN, BLUE = (200, 30, 30), (30, 200, 30), (30, 30, 200)
VIEW = (100, 100, 200)
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of Object.entries(files))
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def flat(*colours, size=8):
    """A row of sprites of one colour each."""
    return png(np.hstack([np.full((size, size, 3), colour, np.uint8) for colour in colours]))


def drop(tab, files):
    tab.page.evaluate(DROP, sent(files))
    return tab.page.get_by_role("dialog")


def click(tab, within, name, **options):
    within.get_by_role("button", name=name, exact=True).click(**options)
    tab.settle()


def spec(tab):
    with tab.server.read() as world:
        return world.spec


def shown(tab, *cells):
    """The colour on the screen in the middle of each cell."""
    tab.page.mouse.move(640, 10)
    tab.settle()
    screen = decoded(tab.page.screenshot())
    return [tuple(screen[round(y), round(x), :3]) for x, y in (tab.point(*cell) for cell in cells)]


@pytest.fixture
def rule_editor(open_tab, server):
    """Open on the block `art 0`, which is red and has no rules. Three cells of it stand in a column."""
    socket = server.socket()
    block = socket.do("add_tileset", files=sent({"art.png": flat(RED, GREEN, BLUE)}))["blocks"][0]
    socket.do("paint", layer="blocks", value=block, points=[[110, 100], [110, 102]])
    socket.close()
    tab = open_tab(view=VIEW)
    click(tab, tab.page, "art 0")
    click(tab, tab.page, "Edit the block's rules")
    return tab, tab.page.get_by_role("dialog", name="Rule editor")


def test_a_template_is_downloaded_dropped_and_painted_with(open_tab):
    tab = open_tab(view=VIEW)
    click(tab, tab.page, "Add a tileset")
    dialog = tab.page.get_by_role("dialog")
    dialog.get_by_label("Cell size", exact=True).fill("16")
    with tab.page.expect_download() as download:
        click(tab, dialog, "47-tile blob")
    sheet = bytes_of(download.value)
    assert (decoded(sheet) == template("blob", 16)).all()
    click(tab, dialog, "Cancel")

    drop(tab, {"cave.png": sheet})
    expect(dialog).to_contain_text("1 rule-tile block")
    expect(dialog).to_contain_text("16 px cells will be scaled to the world's 8 px")
    assert len(spec(tab).sheets) == 1
    click(tab, dialog, "Add")
    expect(dialog).to_be_hidden()
    tab.drag((100, 100), (104, 100))
    assert tab.stored()[100, 99:106].tolist() == [0, *[spec(tab).block("cave").id] * 5, 0]
    assert spec(tab).cell_size == 8
    click(tab, tab.page, "Use 16 px cells")
    assert spec(tab).cell_size == 16


def test_a_sheet_is_cut_as_told_and_dropping_it_again_restyles_the_world(open_tab):
    def framed(*colours):
        image = noise(23, 12, 1)
        for place, colour in enumerate(colours):
            image[1:11, 1 + 11 * place :][:, :10, :3] = colour
        return png(image)

    def cut_and(verb, sheet):
        dialog = drop(tab, {"art.png": sheet})
        # A sheet that is replaced has a cell size to go by, which leaves pixels over.
        expect(dialog).to_contain_text("does not divide" if verb == "Add" else "Restyles 2 blocks")
        for label, number in (("Cell size", "10"), ("Margin", "1"), ("Spacing", "1")):
            dialog.get_by_label(label, exact=True).fill(number)
        tab.press("Tab")
        if verb == "Add":
            dialog.get_by_label("Switch the world").check()
        click(tab, dialog, verb)
        expect(dialog).to_be_hidden()

    tab = open_tab(view=VIEW)
    cut_and("Add", framed(RED, GREEN))
    tab.drag((100, 100))
    painted = tab.stored()
    assert (spec(tab).cell_size, shown(tab, (100, 100))) == (10, [RED])
    cut_and("Replace", framed(BLUE, GREEN))
    assert shown(tab, (100, 100)) == [BLUE]
    assert (tab.stored() == painted).all() and len(spec(tab).sheets) == 2


def test_a_tiled_tileset_asks_for_its_image_and_a_map_goes_to_the_import_dialog(open_tab):
    tab = open_tab()
    tileset = {"name": "yard", "tilewidth": 8, "tileheight": 8, "image": "yard.png"}
    dialog = drop(tab, {"yard.json": json.dumps(tileset).encode()})
    expect(dialog.get_by_role("alert")).to_contain_text(re.compile("'yard.png'.* is missing"))
    drop(tab, {"yard.png": flat(RED, GREEN)})
    expect(dialog).to_contain_text("2 plain blocks")
    click(tab, dialog, "Add")
    expect(dialog).to_be_hidden()
    assert [block.name for block in spec(tab).blocks[-2:]] == ["yard 0", "yard 1"]

    drop(tab, {"level.json": b'{"tilewidth": 8, "layers": []}', "yard.png": flat(RED)})
    expect(dialog).to_have_accessible_name("Import a map")


def test_a_bad_sheet_is_refused_in_the_dialog_and_changes_nothing(open_tab, tmp_path):
    tab = open_tab()
    before = spec(tab)
    for data, cause in ((b"Dear diary", "is not an image"), (png(np.zeros((8, 9000), bool)), "is too large")):
        dialog = drop(tab, {"art.png": data})
        expect(dialog.get_by_role("alert")).to_contain_text(cause)
        click(tab, dialog, "Add")
        expect(dialog.get_by_role("alert")).to_contain_text(cause)
    (huge := tmp_path / "huge.png").write_bytes(bytes(41 * 2**20))
    with tab.page.expect_file_chooser() as chooser:
        click(tab, dialog, "Choose files…")
    chooser.value.set_files(huge)
    expect(dialog.get_by_role("alert")).to_contain_text("huge.png is too large")
    assert spec(tab) == before


def test_the_world_follows_the_rule_editor(rule_editor):
    tab, dialog = rule_editor
    column = (110, 100), (110, 101), (110, 102)
    first, second = (dialog.get_by_role("group", name=f"Rule {number}") for number in (1, 2))

    def pick(rule, index):
        click(tab, rule, "Choose sprites and weights")
        dialog.get_by_role("application").click(position={"x": 48 * index + 24, "y": 24})
        click(tab, dialog, "Rules")

    expect(dialog).to_contain_text("No rule covers 256 of the 256")
    click(tab, dialog, "Add a rule")
    pick(first, 1)
    assert shown(tab, *column) == [GREEN, RED, RED]
    click(tab, first, "Bottom: either")
    expect(dialog).to_contain_text("No rule covers 192 of the 256")
    first.get_by_label("Transform").select_option("Mirror Y")
    assert shown(tab, *column) == [GREEN, RED, GREEN]
    assert spec(tab).block("art 0").rules == (Rule("?.??#??#?", (Sprite(2, 1),), "mirror_y"),)

    gaps = dialog.get_by_role("group", name="Uncovered neighbourhoods").get_by_role("button")
    expect(gaps).to_have_count(2)
    gaps.last.click()
    pick(second, 2)
    assert shown(tab, *column) == [GREEN, BLUE, GREEN]
    click(tab, second, "Top: this", button="right")
    click(tab, second, "Move up")
    assert shown(tab, *column) == [BLUE, BLUE, GREEN]
    number = first.get_by_text("1", exact=True)
    box = number.bounding_box()
    tab.page.mouse.move(box["x"] + 1, box["y"] + 1)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 40, box["y"] + box["height"] - 1, steps=4)
    assert tab.app("getSelection().toString()") == ""
    tab.page.mouse.up()
    number.drag_to(second)
    assert shown(tab, *column) == [GREEN, BLUE, GREEN]

    click(tab, first, "Delete the rule")
    expect(second).to_be_hidden()
    tab.press("Control+z")
    expect(second).to_be_visible()
    assert shown(tab, *column) == [GREEN, BLUE, GREEN]


def test_variants_weights_and_connections_are_stored(rule_editor):
    tab, dialog = rule_editor
    click(tab, dialog, "Choose sprites and weights")
    dialog.get_by_role("application").click(position={"x": 120, "y": 24}, modifiers=["Shift"])
    variant = dialog.get_by_role("group", name="Variant 2")
    variant.get_by_label("Weight").fill("3")
    click(tab, variant, "Turn")
    expect(variant).to_contain_text("75%")
    assert spec(tab).block("art 0").sprites == (Sprite(2, 0), Sprite(2, 2, flip=5, weight=3))

    click(tab, dialog, "Rules")
    click(tab, dialog, "Connects to")
    click(tab, dialog, "dirt")
    click(tab, dialog.get_by_role("group", name="Plants"), "All or none")
    stored = spec(tab)
    assert [stored.block(other).name for other in stored.block("art 0").connects] == ["dirt", "log", "leaves"]


def test_the_inspector_shows_the_rule_that_matched_and_opens_it(open_tab):
    tab = open_tab(view=VIEW)
    tab.drag((110, 100), (112, 100))
    patterns = [rule.pattern for rule in spec(tab).block("stone").rules]
    between, end = (patterns.index(pattern) + 1 for pattern in ("?.?###?.?", "?.?##.?.?"))
    tab.press("i")
    tab.drag((111, 100))
    match = tab.page.get_by_role("group", name="Rule on blocks")
    expect(match).to_contain_text(f"Rule {between} · stone")
    tab.app('app.do("paint", {layer: "blocks", value: 0, points: [[112, 100]]})')
    expect(match).to_contain_text(f"Rule {end} · stone")
    click(tab, match, "Open in the rule editor")
    row = tab.page.get_by_role("dialog").get_by_role("group", name=f"Rule {end}", exact=True)
    expect(row).to_be_in_viewport()
    expect(row).to_have_attribute("aria-current", "true")


def test_the_sheet_list_removes_a_sheet_only_once_it_is_unused(rule_editor):
    tab, _ = rule_editor
    dialog = tab.page.get_by_role("dialog", name="Sprite sheets")
    tab.app('app.actions.run("tilesets.sheets")')
    click(tab, dialog.get_by_role("group", name="art"), "Remove")
    expect(dialog.get_by_role("alert")).to_contain_text("still painted on blocks")
    tab.app('app.do("undo")')
    click(tab, dialog.get_by_role("group", name="art"), "Remove")
    assert [sheet.name for sheet in spec(tab).sheets] == ["built-in"]
