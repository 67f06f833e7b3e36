import io

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from cenote.entities.kinds import new_entity
from cenote.world.world import World
from tests.browser.test_entities import VIEW, entities, pixels
from tests.server import add_world

LINKS = [{"name": "opens", "type": "entity"}, {"name": "route", "type": "list", "of": "point"}]


@pytest.fixture
def socket(server):
    return server.socket()


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True).last


def labelled(tab, label):
    return tab.page.get_by_label(label, exact=True).last


def pull(tab, start, end, beside=(0, 0), button="left"):
    """From some pixels beside one place, in cells with fractions, to as far beside another."""
    for place, then in ((start, tab.page.mouse.down), (end, tab.page.mouse.up)):
        x, y = tab.app("app.view.cellToClient({}, {})".format(*place))
        tab.page.mouse.move(x + beside[0], y + beside[1], steps=2)
        then(button=button)
    tab.settle()


def test_a_kind_is_made_in_the_dialog_placed_and_filled_in(open_tab):
    tab = open_tab(view=VIEW)
    tab.press("n")
    button(tab, "New kind of entity").click()
    tab.page.keyboard.type("<b>chest</b>")
    button(tab, "Add a field").click()
    tab.page.keyboard.type("gold")
    labelled(tab, "Greatest").fill("50")
    labelled(tab, "Default").fill("7")
    button(tab, "Add a field").click()
    tab.page.keyboard.type("loot")
    labelled(tab, "Type").select_option("enum")
    labelled(tab, "List").check()
    button(tab, "New…").click()
    tab.page.keyboard.type("Item")
    tab.press("Tab")
    tab.page.keyboard.type("coin\ngem")
    button(tab, "Make the enum").click()
    expect(labelled(tab, "Enum")).to_be_visible()
    button(tab, "Make the kind").click()
    expect(button(tab, "<b>chest</b>")).to_have_attribute("aria-pressed", "true")
    tab.drag((60, 60))
    assert entities(tab)[0].properties == {"gold": 7, "loot": []}

    labelled(tab, "gold").fill("51")
    tab.press("Enter")
    expect(tab.page.get_by_text("gold must be a whole number of 50 or less")).to_be_visible()
    labelled(tab, "gold").fill("20")
    button(tab, "Add to loot").click()
    labelled(tab, "loot 1").select_option("gem")
    assert entities(tab)[0].properties == {"gold": 20, "loot": ["gem"]}

    button(tab, "Edit…").click()
    tab.page.get_by_label("Field's name").first.fill("coins")
    button(tab, "Remove the field").click()
    button(tab, "Save").click()
    expect(tab.page.get_by_text('This would lose loot = ["gem"]')).to_be_visible()
    button(tab, "Change it all the same").click()
    expect(labelled(tab, "coins")).to_have_value("20")
    assert entities(tab)[0].properties == {"coins": 20}


def test_a_kind_is_duplicated_with_its_fields(open_tab, socket, server):
    socket.do("set_kind", name="lever", size=[2, 1], fields=LINKS)
    tab = open_tab(view=VIEW)
    tab.press("n")
    button(tab, "lever").click(button="right")
    tab.page.get_by_role("menuitem", name="Duplicate").click()
    expect(button(tab, "lever 2")).to_have_attribute("aria-pressed", "true")
    with server.read("test") as world:
        lever, copy = world.spec.kinds
    assert copy == replace(lever, id=copy.id, name="lever 2")


def test_links_and_points_are_dragged_picked_and_removed(open_tab, socket):
    socket.do("set_kind", name="lever", size=[2, 2], fields=LINKS)
    socket.do("place_entity", kind="lever", at=[55, 60])
    socket.do("place_entity", kind="crate", at=[70, 60])
    tab = open_tab(view=VIEW)
    tab.press("n")
    tab.drag((54, 59))
    bare = pixels(tab, 64, 59, 2, 2)
    pull(tab, (56 + 26 / 16, 59.5), (70, 60))
    assert entities(tab)[0].properties["opens"] == 2
    assert (pixels(tab, 64, 59, 2, 2) != bare).any(), "an arrow is drawn"

    button(tab, "Pick route").click()
    tab.drag((50, 70))
    tab.drag((60, 70))
    tab.press("Escape")
    tab.drag((55, 70), (55, 74))
    tab.drag((50, 70), button="right")
    assert entities(tab)[0].properties["route"] == [[55, 74], [60, 70]]
    tab.drag((54, 59), (54, 57))
    assert entities(tab)[0].properties["route"] == [[55, 72], [60, 68]]
    tab.drag((70, 60), button="right")
    assert entities(tab)[0].properties["opens"] is None


def test_handles_resize_mirror_and_turn_a_sprite(open_tab, socket):
    Image.frombytes("RGB", (2, 1), b"\xff\0\0\0\0\xff").save(png := io.BytesIO(), "PNG")
    socket.do("set_kind", name="sign", size=[4, 4])
    socket.do("place_entity", kind="sign", at=[60, 60])
    tab = open_tab(view=VIEW)
    tab.press("n")
    button(tab, "sign").dblclick()
    if tab.context.browser.browser_type.name == "firefox":  # Its driver makes two single clicks of that.
        button(tab, "sign").dispatch_event("dblclick")
    button(tab, "Choose the sprite").click()
    with tab.page.expect_file_chooser() as chooser:
        button(tab, "Use an image…").click()
    chooser.value.set_files({"name": "sign.png", "mimeType": "image/png", "buffer": png.getvalue()})
    expect(button(tab, "Clear the sprite")).to_be_visible()
    button(tab, "Save").click()
    tab.settle()
    tab.drag((60, 60))
    assert pixels(tab, 59, 59, 1, 1)[8, 8].tolist() == [255, 0, 0]

    pull(tab, (62, 62), (52, 64), beside=(6, 6))
    [sign] = entities(tab)
    assert (sign.x, sign.y, sign.width, sign.height, sign.facing) == (55, 61, 6, 6, -1)
    assert pixels(tab, 53, 60, 1, 1)[8, 8].tolist() == [0, 0, 255]
    pull(tab, (55, 58 - 36 / 16), (70, 61))
    assert entities(tab)[0].turn == 90
    assert pixels(tab, 56, 59, 1, 1)[8, 8].tolist() == [0, 0, 255]


def test_a_polygon_is_dragged_out_and_reshaped_and_takes_entities_inside(open_tab, socket):
    socket.do("set_kind", name="zone", shape="polygon")
    tab = open_tab(view=VIEW)
    tab.press("n")
    button(tab, "zone").click()
    tab.drag((50, 55), (69, 69))
    pull(tab, (70, 70), (74, 72))
    pull(tab, (50, 70), (50, 70), button="right")
    button(tab, "crate").click()
    tab.drag((66, 58))
    zone, crate = entities(tab)
    assert [(zone.x + x, zone.y + y) for x, y in zone.points] == [(50, 55), (70, 55), (74, 72)]
    assert crate.kind == "crate"


def test_a_layer_hides_and_locks_its_entities(open_tab):
    tab = open_tab(view=VIEW)
    tab.press("n")
    button(tab, "Add an entity layer").click()
    tab.page.keyboard.type("props\n")
    expect(button(tab, "Lock props")).to_be_visible()
    tab.drag((60, 60))
    button(tab, "Lock props").click()
    tab.settle()
    tab.drag((60, 60), button="right")
    assert [entity.layer for entity in entities(tab)] == [1]
    button(tab, "Hide props").click()
    tab.settle()
    assert pixels(tab, 59, 59, 4, 4).std(axis=(0, 1)).max() == 0


def test_the_lists_hold_few_rows_of_many_and_jump_to_them(open_tab, server):
    with World(add_world(server.folder, "many", 4096, 4096)) as world:
        world.add_entities(new_entity("marker", n % 250 * 16, n // 250 * 16) for n in range(50_000))
        world.add_entities(
            [replace(new_entity("lever", 3000, 4000), name="vault", properties={"opens": 10**6})]
        )
        world.commit()
    tab = open_tab("many", view=VIEW)
    tab.app(f"app.do('set_kind', {{name: 'lever', fields: {LINKS}}})")
    tab.press("Control+f")
    expect(tab.page.get_by_text("50,001 entities")).to_be_visible()
    rows = tab.page.locator("[data-entity]:visible")
    assert rows.count() < 200
    tab.page.locator(".entity-list").first.evaluate("(list) => list.scrollTo(0, 1e9)")
    expect(rows.last).to_contain_text("vault")
    tab.page.keyboard.type("#251\n")
    expect(labelled(tab, "Centre y")).to_have_value("16")
    button(tab, "1 problem").click()
    tab.page.get_by_role("button", name="opens leads to entity 1000000").click()
    assert tab.app("[app.view.x, app.view.y]") == [3000, 4000]
