"""Making a rule layer by clicking."""

from playwright.sync_api import expect

from cenote.tiles.look import Look
from cenote.world.rule_layers import Test as Ask


def shown(tab, cell):
    """The middle of a cell, on the screen."""
    tab.settle()
    x, y = tab.point(*cell)
    return tab.page.screenshot(clip={"x": x - 2, "y": y - 2, "width": 4, "height": 4})


def stored(server):
    with server.read() as world:
        layer = world.spec.layers[-1]
        return layer.rules, Look(world).stack(layer.id, world.spec.bounds)[0]


def test_a_rule_is_made_by_clicks_and_follows_the_brush_on_a_hidden_source(open_tab, server):
    tab = open_tab(view=(47, 64, 200))
    page, above = tab.page, (50, 63)
    tab.app("app.do('rectangle', {layer: 'blocks', value: 1, box: [45, 64, 10, 3]})")
    bare = shown(tab, above)
    page.get_by_role("button", name="Add a rule layer").click()
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog", name="Rules of details")
    dialog.get_by_role("button", name="Add a rule", exact=True).click()
    dialog.get_by_role("application").click(position={"x": 8, "y": 8})
    assert shown(tab, above) != bare and stored(server)[1].nonzero()[0].tolist() == [63] * 10

    dialog.get_by_role("group", name="The pattern's size").get_by_role("button", name="9").click()
    dialog.get_by_label("What a click asks for").select_option(label="stone")
    dialog.get_by_role("button", name="-4, 1: anything").dblclick()
    expect(dialog.get_by_role("button", name="-4, 1: not stone")).to_be_visible()
    assert shown(tab, above) == bare and stored(server)[1].nonzero()[1].tolist() == [45, 46, 47, 48]
    assert Ask(-4, 1, 1, negated=True) in stored(server)[0].groups[0].rules[0].pattern
    tab.press("Control+z", "Control+z")
    expect(dialog.get_by_role("button", name="-4, 1: anything")).to_be_visible()

    dialog.get_by_role("button", name="Scatter").click()
    dialog.get_by_label("Every so many columns").fill("2")
    page.keyboard.press("Tab")
    tab.settle()
    assert stored(server)[1].nonzero()[1].tolist() == [46, 48, 50, 52, 54]
    dialog.get_by_role("button", name="Rules", exact=True).click()
    dialog.get_by_label("The group is on").uncheck()
    assert shown(tab, above) == bare
    dialog.get_by_label("The group is on").check()
    dialog.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Hide blocks").click()
    tab.settle()
    tab.drag((62, 64), (63, 64))
    tab.hover(66, 70)
    assert shown(tab, (62, 63)) != bare


def test_a_set_keeps_its_rules_through_a_rename_and_cannot_go_while_they_need_it(open_tab, server):
    tab = open_tab()
    rule = {"pattern": [{"x": 0, "y": 0, "set": "a"}], "variants": [{"tiles": [{"sheet": 1, "index": 0}]}]}
    layer = {"name": "fur", "sets": [{"name": "a"}], "groups": [{"name": "g", "rules": [rule]}]}
    tab.app(f"app.do('add_rule_layer', {layer})")
    tab.page.get_by_role("button", name="fur", exact=True).click()
    dialog = tab.page.get_by_role("dialog", name="Rules of fur")
    dialog.get_by_role("button", name="Sets of blocks").click()
    dialog.get_by_label("The set's name").fill("rock")
    dialog.get_by_role("button", name="stone", exact=True).click()
    dialog.get_by_role("button", name="Delete the set").click()
    expect(tab.page.get_by_text("needs the set 'rock'")).to_be_visible()
    expect(dialog.get_by_role("button", name="Take out stone")).to_be_visible()
    rules, _ = stored(server)
    assert (rules.sets[0].blocks, rules.groups[0].rules[0].pattern[0].set) == ((1,), "rock")
    dialog.get_by_role("button", name="Bake").click()
    expect(dialog).to_be_hidden()
