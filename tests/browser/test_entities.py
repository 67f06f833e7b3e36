import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

VIEW = (64, 64, 200)
WOOD = (0xB0, 0x7C, 0x42)


@pytest.fixture
def socket(server):
    return server.socket()


def entities(tab):
    tab.settle()
    with tab.server.read() as world:
        return sorted(world.all_entities(), key=lambda entity: entity.id)


def places(tab):
    return [(entity.kind, entity.x, entity.y) for entity in entities(tab)]


def pixels(tab, x, y, width, height):
    """What the screen shows of some cells."""
    (left, top), (right, bottom) = tab.point(x - 0.5, y - 0.5), tab.point(x + width - 0.5, y + height - 0.5)
    shot = tab.page.screenshot(clip={"x": left, "y": top, "width": right - left, "height": bottom - top})
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"))


def shows_crate(tab, x, y):
    return (pixels(tab, x - 1, y - 1, 2, 2) == WOOD).all(axis=2).any()


def type_into(tab, label, text, place=0):
    tab.page.get_by_label(label).nth(place).fill(text)
    tab.press("Enter")


def test_placing_moving_copying_and_deleting_with_undo(open_tab):
    tab = open_tab(view=VIEW)
    tab.press("n")
    tab.drag((60.2, 60.2))
    tab.page.get_by_role("button", name="spawn").click()
    tab.drag((50.2, 60))
    assert places(tab) == [("crate", 61, 61), ("spawn", 51, 60.5)]

    tab.drag((60, 60))
    assert len(tab.app("app.history.value.done")) == 2, "a click only selects"
    tab.drag((60, 60), (66.3, 68), steps=3)
    assert places(tab)[0] == ("crate", 67, 69)
    type_into(tab, "Entity name", "loot")
    tab.page.keyboard.down("Alt")
    tab.drag((66, 68), (72, 68), steps=2)
    tab.page.keyboard.up("Alt")
    assert [(entity.name, entity.x) for entity in entities(tab)] == [("loot", 67), ("", 51), ("loot", 73)]

    tab.press("Delete")
    tab.drag((50, 60), button="right")
    assert places(tab) == [("crate", 67, 69)]
    expect(tab.page.get_by_role("region", name="Entity", exact=True)).to_be_hidden()
    tab.press(*["Control+z"] * 5)
    assert places(tab) == [("crate", 61, 61), ("spawn", 51, 60.5)]


def test_a_drag_can_leave_the_grid_but_not_the_world_and_escape_drops_it(open_tab, socket):
    socket.do("place_entity", kind="crate", at=[5, 5])
    tab = open_tab(view=(5, 5, 200))
    tab.press("n")
    tab.page.keyboard.down("Control")
    tab.drag((4, 4), (6.25, 4))
    tab.page.keyboard.up("Control")
    assert places(tab) == [("crate", 7.25, 5)]
    tab.drag((7, 4), (-9, -9))
    assert places(tab) == [("crate", 1, 1)]
    tab.hover(0, 0)
    tab.page.mouse.down()
    tab.hover(10, 10)
    tab.press("Escape")
    tab.page.mouse.up()
    assert places(tab) == [("crate", 1, 1)]
    assert shows_crate(tab, 1, 1)


def test_the_panel_edits_fields_and_properties(open_tab, socket):
    socket.do("place_entity", kind="marker", at=[60.5, 60.5], properties={"code": "42", "lines": "a\nb"})
    socket.do("place_entity", kind="marker", at=[70.5, 60.5])
    tab = open_tab(view=VIEW)
    tab.press("i")
    tab.drag((60, 60))
    type_into(tab, "Entity kind", "door")
    type_into(tab, "Width in cells", "3")
    typed = {"hp": "12", "__proto__": "007", "鍵": '["a", true]', "serial": "12345678901234567890"}
    for name, text in typed.items():
        tab.page.get_by_role("button", name="Add a property").click()
        tab.page.keyboard.type(name)
        type_into(tab, "Property value", text, -1)
    door = entities(tab)[0]
    assert (door.kind, door.width) == ("door", 3)
    assert door.properties == {"code": "42", "lines": "a\nb", **typed, "hp": 12, "鍵": ["a", True]}

    type_into(tab, "Property name", "hp")
    expect(tab.page.get_by_text("Two properties are called “hp”")).to_be_visible()
    assert entities(tab)[0] == door
    tab.page.get_by_label("Remove the property").first.click()
    assert list(entities(tab)[0].properties) == ["lines", *typed]

    tab.page.get_by_label("Entity name").fill("<b>vault</b>")
    tab.drag((70, 60))
    assert [entity.name for entity in entities(tab)] == ["<b>vault</b>", ""]
    expect(tab.page.get_by_label("Property name")).to_have_count(0)


def test_a_sinking_crate_is_drawn_and_read_out_as_it_moves_and_rewinds(open_tab, socket):
    socket.do("set_world", drain_depth=0)
    socket.do("rectangle", layer="liquids", value=3, box=[0, 40, 200, 160])
    socket.do("place_entity", kind="crate", at=[60, 62])
    tab = open_tab(view=VIEW)
    assert shows_crate(tab, 60, 62)
    tab.press("i")
    tab.drag((60, 62))
    socket.do("step", count=150)
    readings = tab.page.get_by_role("region", name="Entity").get_by_role("definition")
    expect(readings).to_have_text(
        ["0.00, 1.80 cells/s", "oil", "30.00 cells/s² (0.50 g)", "30.00 cells/s² (× 0.75)"]
    )
    tab.settle()
    assert [shows_crate(tab, 60, y) for y in (62, 67)] == [False, True]
    tab.press("Home")
    assert [shows_crate(tab, 60, y) for y in (62, 67)] == [True, False]


def test_the_collider_overlay_covers_the_solid_cells_and_follows_edits(open_tab, socket):
    socket.do("rectangle", layer="blocks", value=1, box=[58, 60, 12, 8])
    tab = open_tab(view=VIEW)
    tab.press("v")
    socket.do("rectangle", layer="blocks", value=0, box=[62, 60, 4, 5])
    tab.settle()
    overlaid = pixels(tab, 54, 56, 20, 16)
    tab.press("v")
    tinted = (overlaid != pixels(tab, 54, 56, 20, 16)).any(axis=2)[8::16, 8::16]
    assert (tinted == (tab.stored()[56:72, 54:74] != 0)).all()
