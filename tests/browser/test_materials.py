import numpy as np
from playwright.sync_api import expect

from cenote.lab.film import Film
from cenote.world.grid import Rect
from tests.browser.pixels import canvas_pixels
from tests.browser.test_lab import do


def springs(tab):
    tab.settle()
    with tab.server.read() as world:
        return [(*each.rect, each.liquid, each.rate, each.takes) for each in world.spec.springs]


def test_springs_and_sinks_are_placed_changed_moved_and_removed(open_tab):
    tab = open_tab(view=(100, 100, 200))
    tab.press("t")
    tab.page.mouse.dblclick(*tab.point(90, 95))
    tab.page.locator("#options").get_by_role("button", name="Sink").click()
    tab.drag((110, 105), (106, 104))
    assert springs(tab) == [(90, 95, 1, 1, 1, 0.5, False), (106, 104, 5, 2, None, 0.5, True)]

    tab.drag((90, 95), (93, 96), steps=2)
    panel = tab.page.get_by_role("region", name="Spring or sink")
    panel.get_by_label("Material").select_option(label="oil")
    panel.get_by_label("Rate").fill("0.1")
    tab.press("Tab")
    expect(panel).to_contain_text("It gives up to 5 cells a second.")
    assert springs(tab)[0] == (93, 96, 1, 1, 3, 0.1, False)

    do(tab, "remove_liquid", liquid="oil")
    expect(panel).to_be_hidden()
    tab.drag((107, 104), button="right")
    assert springs(tab) == []


def test_the_page_draws_materials_as_a_recording_does_and_flames_follow_the_step(open_tab):
    tab = open_tab(view=(100, 100, 200))
    do(tab, "add_materials", names=["sand", "smoke"])
    do(tab, "add_liquid", name="coals", moves="still", glow=True, fades=0.00001, colour="#e0421a")
    for name, x in {"sand": 75, "smoke": 85, "coals": 115}.items():
        do(tab, "rectangle", layer="liquids", value=name, box=[x, 95, 8, 8])

    def shown(x):
        left, top = (round(each) for each in tab.app(f"app.view.camera.frame(0).rect({x}, 95, 1, 1)")[:2])
        return canvas_pixels(tab)[top + 8 : top + 128 : 16, left + 8 : left + 128 : 16]

    with tab.server.read() as world:
        recorded = Film(world, Rect(75, 95, 18, 8), 1).frame()[..., :3]
    assert np.abs(shown(75) - recorded[:, :8]).max() <= 2
    assert np.abs(shown(85) - recorded[:, 10:]).max() <= 2
    assert len(np.unique(shown(75).reshape(-1, 3), axis=0)) == 4
    before = shown(115)
    tab.press(".")
    assert (shown(115) != before).any(axis=2).mean() > 0.4
    tab.press(",")
    assert (shown(115) == before).all()


def test_the_ledger_has_columns_for_springs_and_sinks(open_tab):
    tab = open_tab(view=(100, 100, 200))
    do(tab, "add_spring", at=[100, 90], liquid="oil")
    do(tab, "add_spring", at=[90, 95], size=[21, 1], takes=True)
    do(tab, "step", count=8)
    tab.page.get_by_role("tab", name="Lab").click()
    ledger = tab.page.get_by_role("region", name="Ledger")
    expect(ledger.locator("thead th")).to_have_text(["start", "given", "taken", "now"])
    expect(ledger.locator("td")).to_have_text(["0", "+8", "−3", "5"])
