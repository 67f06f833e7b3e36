"""A gesture changes what the user has chosen and can see, or says why not."""

from playwright.sync_api import expect

from tests.edit.on_page import edits, holds

VIEW = (100, 100, 100)
CHOICES = "[app.layer.value, app.block.value, app.tools.current.value]"


def test_the_chosen_layer_block_and_tool_survive_renames_removal_undo_and_a_reload(server, open_tab):
    socket = server.socket()
    tab = open_tab(view=VIEW)
    tab.page.get_by_label("Layer to paint on").select_option("walls")
    tab.page.locator(".palette").get_by_role("button", name="sand", exact=True).click()
    tab.press("l")
    socket.do("set_block", block="sand", name="grit")
    for op, fields, layer in (
        ("set_layer", {"layer": "walls", "name": "back"}, "back"),
        ("undo", {}, "walls"),
        ("redo", {}, "back"),
        ("remove_layer", {"layer": "back"}, "blocks"),
        ("undo", {}, "back"),
    ):
        socket.do(op, **fields)
        tab.settle()
        assert tab.app(CHOICES) == [layer, 4, "line"]
    expect(tab.page.locator(".toast", has_text="“back” is gone")).to_be_visible()
    tab.page.reload()
    tab.drag((100, 100), (102, 100))
    holds(tab, 100, 100, "444", "back")
    assert not tab.stored().any()


def test_a_crop_that_removes_something_is_asked_about(open_tab):
    tab = open_tab(view=VIEW)
    tab.drag((100, 100), (104, 100))
    question = tab.page.get_by_role("dialog", name="Crop the world?")
    for width in ("150", "103"):
        expect(tab.page.locator("dialog")).to_have_count(0)
        tab.app("void app.actions.run('world.settings')")
        tab.page.get_by_label("Width").fill(width)
        tab.press("Enter")
    expect(question).to_contain_text("loses 2 painted cells")
    tab.press("Enter", "Escape")
    assert tab.app("app.bounds") == [0, 0, 150, 200]
    tab.page.get_by_role("button", name="Apply").click()
    question.get_by_role("button", name="Crop").click()
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.settle()
    assert tab.stored().shape == (200, 103)


def test_a_piece_leaves_locked_and_hidden_layers_alone_and_says_so(server, open_tab):
    socket = server.socket()
    for layer in ("blocks", "walls"):
        socket.do("paint", layer=layer, value=1, points=[[100, 100], [101, 100]])
    socket.do("save_stamp", name="pair", selection=[{"box": [100, 100, 2, 1]}])
    socket.do("set_layer", layer="walls", visible=False)
    tab = open_tab(view=VIEW)
    toast, caption = tab.page.locator(".toast").last, tab.page.locator(".tool-caption")
    tab.page.get_by_role("button", name="pair", exact=True).click()
    socket.do("rename_stamp", stamp="pair", name="two")
    tab.hover(100, 101)
    expect(caption).to_have_text("Only in part, as “walls” is hidden")
    tab.drag((100, 101))
    expect(toast).to_contain_text("“walls” is hidden")
    socket.do("set_layer", layer="walls", visible=True, locked=True)
    tab.press("r")
    tab.drag((100, 100), (101, 100))
    tab.press("ArrowUp")
    expect(toast).to_contain_text("“walls” is locked")
    holds(tab, 100, 99, "11\n..\n11")
    holds(tab, 100, 100, "11", "walls")


def test_a_moved_piece_that_is_painted_in_still_gives_back_what_it_covered(server, open_tab):
    server.socket().do("paint", value=2, points=[[100, 101], [101, 101]])
    tab = open_tab(view=VIEW)
    tab.press("r")
    tab.drag((100, 100), (101, 100))
    tab.press("ArrowDown", "b")
    tab.drag((100, 101))
    tab.press("ArrowDown")
    holds(tab, 100, 101, "22\n1.")


def test_no_key_changes_a_selection_unseen(server, open_tab):
    server.socket().do("paint", value=1, points=[[10, 10]])
    tab = open_tab(view=(10, 10, 400))
    tab.press("r")
    tab.drag((10, 10), (11, 11))
    tab.app("app.view.lookAt(150, 150)")
    tab.press("ArrowRight", "Shift+ArrowRight")
    assert len(edits(tab)) == 1
    assert tab.app("app.view.x") > 150
    tab.press("x")
    assert tab.app("[app.view.x, app.view.y]") == [11, 11]
    tab.press(*["Shift+ArrowRight"] * 3)
    holds(tab, 35, 10, "1")
    assert abs(tab.app("app.view.x") - 35) < 14
