import numpy as np
from playwright.sync_api import expect

from tests.browser.pixels import canvas_pixels
from tests.merge.conftest import Branches


def has_colour(tab, colour):
    return (np.abs(canvas_pixels(tab)[..., :3].astype(int) - colour).max(axis=2) < 8).any()


def test_conflicts_are_outlined_and_settled_one_by_one(server, open_tab, tmp_path):
    branches = Branches(tmp_path)
    sides = (
        branches.edited(branches.start, *({"op": "paint", "value": v, "points": [[x, 50]]} for x in (20, 80)))
        for v in (1, 2)
    )
    branches.merged(branches.start, *sides).rename(server.folder / "merged.cenote")
    tab = open_tab("merged", view=(50, 50, 100))
    banner = tab.page.locator("#conflicts")
    expect(banner).to_contain_text("Conflict 1 of 2: 1 cell at (20, 50)")
    assert has_colour(tab, (255, 122, 217))
    banner.get_by_role("button", name="Theirs").dblclick()
    expect(banner).to_contain_text("Conflict 1 of 1: 1 cell at (80, 50)")
    banner.get_by_role("button", name="Ours").click()
    expect(banner).to_be_hidden()
    tab.settle()
    assert (tab.stored()[50, [20, 80]].tolist(), has_colour(tab, (255, 122, 217))) == ([2, 1], False)


def test_the_changes_since_a_snapshot_are_listed_and_outlined(open_tab):
    tab = open_tab(view=(100, 100, 100))
    tab.app("app.do('take_snapshot', {name: '<b>old'})")
    tab.page.get_by_role("tab", name="History").click()
    tab.page.get_by_role("button", name="Show the changes since <b>old").click()
    expect(tab.page.locator(".changes")).to_have_text("Nothing has changed since <b>old.")
    tab.drag((90, 100), (95, 100))
    expect(tab.page.locator(".changes")).to_contain_text("6 cells changed from (90, 100) to (95, 100)")
    tab.settle()
    assert has_colour(tab, (255, 211, 77))
