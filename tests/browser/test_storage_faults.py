import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import Tab
from tests.faults.harm import flip_a_bit, full_disk, needs_linux, obey_file_modes, rocky, spoil
from tests.server import Server, add_world


def tile_picture(tab):
    tab.hover(20, 64)
    tab.settle()
    left, top = tab.point(45, 55)
    return tab.page.screenshot(clip={"x": left, "y": top, "width": 240, "height": 160})


@needs_linux
def test_the_page_says_that_the_disk_is_full_and_shows_what_the_file_has(server, open_tab):
    tab = open_tab(view=(64, 64, 100))
    tab.drag((50, 60), (70, 60))
    saved, picture = tab.stored(), tile_picture(tab)
    with full_disk(server):
        tab.drag((50, 70), (70, 70))
        expect(tab.page.locator("#saved")).to_contain_text("Not saved: cannot save test.cenote")
        assert (tab.stored() == saved).all()
        assert tile_picture(tab) == picture
    tab.drag((50, 70), (70, 70))
    expect(tab.page.locator("#saved")).to_have_text("Saved")
    assert tab.stored()[70, 50:71].all()
    assert tile_picture(tab) != picture


@needs_linux
def test_a_read_only_file_is_shown_and_refuses_edits_until_it_is_writable(browser, tmp_path):
    (path := add_world(tmp_path)).chmod(0o444)
    original = path.read_bytes()
    with Server(tmp_path, preexec_fn=obey_file_modes) as server, browser.new_context() as context:
        tab = Tab(browser, server, view=(64, 64, 100), context=context)
        tab.drag((50, 60), (70, 60))
        expect(tab.page.locator("#saved")).to_contain_text("the file is read-only")
        assert not np.any(server.socket().do("read", rect=[0, 0, 200, 200])["cells"])
        assert path.read_bytes() == original
        path.chmod(0o644)
        tab.drag((50, 70), (70, 70))
        expect(tab.page.locator("#saved")).to_have_text("Saved")
        assert tab.stored().sum() == tab.stored()[70, 50:71].sum() == 21
    assert tab.errors == []


def test_the_page_names_a_damaged_chunk_and_the_rest_can_be_edited(server, open_tab):
    rocky(path := server.folder / "test.cenote")
    spoil(path, flip_a_bit)
    tab = open_tab(view=(100, 100, 100))
    expect(tab.page.locator("#damaged")).to_have_text("1 damaged chunk, shown as empty: (2, 1)")
    tab.drag((90, 100), (100, 100), button="right")
    assert not tab.stored()[100, 90:101].any()
    tab.drag((140, 100))
    expect(tab.page.locator("#damaged")).to_be_hidden()
