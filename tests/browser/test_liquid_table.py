import pytest
from playwright.sync_api import expect


@pytest.fixture
def tab(open_tab):
    tab = open_tab()
    tab.page.get_by_role("button", name="Liquids and reactions").click()
    return tab


def spec(tab):
    tab.settle()
    with tab.server.read() as world:
        return world.spec


def row(tab, name):
    return tab.page.get_by_role("row", name=name, exact=True)


def test_a_liquid_is_added_changed_and_removed(tab):
    tab.page.get_by_role("button", name="Add a liquid").click()
    expect(row(tab, "liquid 7").get_by_label("Name")).to_be_focused()
    tab.page.keyboard.type("<b>酸</b>")
    tab.press("Tab")
    acid = row(tab, "<b>酸</b>")
    expect(acid.get_by_label("Moves as")).to_be_focused()
    acid.get_by_label("Glows").check()
    acid.get_by_label("Colour").fill("#aaff00")
    acid.get_by_label("Density").fill("1.25")
    tab.press("Tab")
    liquid = spec(tab).liquid(7)
    assert (liquid.name, liquid.glow, liquid.colour, liquid.density) == ("<b>酸</b>", True, "#aaff00", 1.25)

    tab.page.get_by_role("button", name="Undo", exact=True).click()
    expect(acid.get_by_label("Density")).to_have_value("1")
    acid.get_by_label("Remove the liquid").click()
    expect(acid).to_have_count(0)
    assert len(spec(tab).liquids) == 6


def test_a_refusal_gives_its_reason_and_puts_the_control_back(tab):
    name = row(tab, "sap").get_by_label("Name")
    name.fill("Oil")
    tab.press("Tab")
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_have_text("Two liquids are called 'oil'")
    expect(name).to_have_value("sap")


def test_reactions_are_added_switched_and_removed(tab):
    def add(*labels):
        for menu, label in zip(row(tab, "New reaction").locator("select").all(), labels, strict=True):
            menu.select_option(label=label)
        tab.page.get_by_label("Add the reaction").click()

    add("magma", "groundwater", "obsidian (block)")
    hardening = row(tab, "magma touching groundwater")
    hardening.get_by_label("Switched on").uncheck()
    hardening.get_by_label("Becomes").select_option(label="basalt (block)")
    reaction = spec(tab).reactions[-1]
    assert (reaction.liquid, reaction.touching, reaction.enabled) == (6, 1, False)
    assert reaction.gives_block == spec(tab).block("basalt").id

    add("glowing algae", "oil", "groundwater")
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("go in a circle")
    row(tab, "groundwater touching glowing algae").get_by_label("Remove the reaction").click()
    assert spec(tab).reactions == (reaction,)


def test_the_library_adds_materials_whose_figures_and_reactions_can_be_changed(tab):
    tab.page.get_by_role("button", name="Add from library").click()
    library = tab.page.get_by_role("dialog", name="Add from library")
    library.get_by_role("checkbox", name="acid").check()
    library.get_by_role("button", name="Add", exact=True).dblclick()
    expect(row(tab, "smoke").get_by_label("Moves as")).to_have_value("gas")
    assert tab.app("app.liquid.value") == spec(tab).liquid("acid").id

    row(tab, "smoke").get_by_label("Fades into").select_option(label="oil")
    row(tab, "sap").get_by_label("Viscosity").fill("7")
    tab.press("Tab")
    expect(tab.page.get_by_text("Viscosity must be a number from 0 to 0.99.")).to_be_visible()
    eating = row(tab, "dirt (block) touching acid")
    eating.get_by_label("Sideways too").uncheck()
    eating.get_by_label("Chance").fill("0.5")
    tab.press("Tab")
    before = spec(tab)
    assert (before.liquid("smoke").fades_to, before.liquid("sap").viscosity) == (3, 0)
    [changed] = [each for each in before.reactions if each.block == before.block("dirt").id]
    assert (changed.sides, changed.chance, changed.gives_nothing) == ("vertical", 0.5, True)

    eating.get_by_label("Remove the reaction").dblclick()
    assert set(before.reactions) - set(spec(tab).reactions) == {changed}
    for label, choice in {"What changes": "ice (block)", "Next to": "magma", "Becomes": "nothing"}.items():
        row(tab, "New reaction").get_by_label(label).select_option(label=choice)
    tab.page.get_by_label("Add the reaction").dblclick()
    tab.page.get_by_label("Show only the reactions of").select_option(label="magma")
    expect(tab.page.get_by_label("Remove the reaction")).to_have_count(1)
    tab.page.get_by_role("button", name="Undo", exact=True).click()
    expect(tab.page.get_by_label("Remove the reaction")).to_have_count(0)
