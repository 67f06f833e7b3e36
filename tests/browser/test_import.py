"""The import dialog."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.formats.maps import layer, ldtk_project, tmx, write, zipped
from tests.helpers import cells

PATIENT = {"timeout": 30_000}
MARKUP = "<img src=x onerror=alert(1)>"


def drop(tab, *paths):
    """As the browser does when files or folders are dragged in from the desktop."""
    session = tab.context.new_cdp_session(tab.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 640, "y": 200, "data": data})
    return tab.page.get_by_role("dialog", name="Import a map")


def choose(tab, *paths):
    tab.app("void app.actions.run('world.import')")
    dialog = tab.page.get_by_role("dialog", name="Import a map")
    with tab.page.expect_file_chooser() as chooser:
        dialog.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(paths)
    return dialog


def finish(tab, dialog):
    dialog.get_by_role("button", name="Import", exact=True).click()
    report = tab.page.get_by_role("region", name="Import report")
    report.wait_for()
    return report


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def droppable(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be made to drop real files")


def test_a_dropped_map_asks_for_its_missing_image_and_opens_as_a_world(droppable, tab, server, tmp_path):
    sky = f'<imagelayer name="{MARKUP.replace("<", "&lt;")}"/>'
    path = tmx(tmp_path, sky, layer("ground", [[1, 0, 3]] * 2), layer("moss", [[0, 4, 4]] * 2))
    dialog = drop(tab, path)
    dialog.get_by_label("Solid layer").select_option("moss")
    dialog.get_by_label("Name of the new world").fill("my 洞窟")
    tab.page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("'rock.png', named in map.tmx, is missing", **PATIENT)
    drop(tab, tmp_path / "rock.png")
    expect(dialog).to_contain_text("2 files", **PATIENT)
    expect(dialog.get_by_role("alert")).to_be_hidden()
    expect(finish(tab, dialog)).to_contain_text(f"Empty image layer '{MARKUP}' was left out")
    tab.page.get_by_role("button", name="Open world").click()
    expect(tab.page.get_by_role("heading", name="my 洞窟", exact=True)).to_be_visible(**PATIENT)
    with server.read("my 洞窟") as world:
        assert cells(world).tolist() == [[0, 4, 4]] * 2


def test_a_dropped_folder_brings_an_ldtk_project_with_its_image_and_live_rules(
    droppable, tab, server, tmp_path
):
    project, rule = ldtk_project(tmp_path / "game"), {"uid": 5, "size": 1, "pattern": [1], "tileIds": [0]}
    project["defs"]["layers"][1] |= {"tilesetDefUid": 9, "autoRuleGroups": [{"uid": 6, "rules": [rule]}]}
    write(tmp_path / "game" / "levels.ldtk", project)
    write(tmp_path / "game" / "theme.ogg", "music")
    dialog = drop(tab, tmp_path / "game")
    expect(dialog).to_contain_text("2 files", **PATIENT)
    expect(finish(tab, dialog)).to_contain_text("4 entities")  # Two are its levels.
    with server.read("levels") as world:
        assert np.count_nonzero(cells(world)) == 6
        assert [layer.name for layer in world.spec.layers if layer.rules] == ["Ground"]


def test_one_of_the_maps_in_a_zip_is_chosen(tab, server, tmp_path):
    files = {
        "a.tmx": tmx(tmp_path, orientation="isometric").read_bytes(),
        "b.tmx": tmx(tmp_path, layer("ground", [[2] * 3] * 2)).read_bytes(),
        "rock.png": (tmp_path / "rock.png").read_bytes(),
    }
    dialog = choose(tab, zipped(tmp_path / "maps.zip", files))
    expect(dialog.get_by_role("alert")).to_contain_text("isometric", **PATIENT)
    dialog.get_by_label("Which map").select_option("b.tmx")
    finish(tab, dialog)
    with server.read("b") as world:
        assert (cells(world) == 2).all()


def test_the_colours_of_a_sketch_are_chosen(tab, server, tmp_path):
    Image.fromarray(np.array([[[0, 0, 0], [255, 0, 0], [0, 0, 255]]], np.uint8)).save(tmp_path / "sketch.png")
    dialog = choose(tab, tmp_path / "sketch.png")
    dialog.get_by_label("What #ff0000 becomes").select_option("brick")
    finish(tab, dialog)
    with server.read("sketch") as world:
        assert cells(world).tolist() == [[1, world.spec.block("brick").id, 0]]
        assert cells(world, "liquids").tolist() == [[0, 0, 1]]


def test_a_long_import_shows_progress_and_leaves_nothing_when_cancelled(tab, server, tmp_path):
    dialog = choose(tab, write(tmp_path / "big.csv", ('"1",' * 2000 + "1\n") * 3000))
    dialog.get_by_role("button", name="Import", exact=True).click()
    progress = tab.page.get_by_role("dialog", name="Importing big.csv")
    expect(progress).to_contain_text("Checking big.csv", **PATIENT)
    progress.get_by_role("button", name="Cancel").click()
    expect(dialog).not_to_have_attribute("aria-busy", "true", **PATIENT)
    assert not [*server.folder.glob("big*"), *server.folder.glob(".cenote-*")]
