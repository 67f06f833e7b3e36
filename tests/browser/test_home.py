import base64
import io
import re
from contextlib import closing
from urllib.parse import quote

import pytest
from PIL import Image
from playwright.sync_api import expect

from cenote.generate import generate_world, load_recipe
from cenote.world.world import World
from tests.browser.driver import bytes_of, not_in_firefox
from tests.helpers import ROOT, cells, state
from tests.server import add_world


@pytest.fixture
def home(browser, server):
    errors = []
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(server.url)
    expect(card(page, "test")).to_be_visible()
    yield page
    context.close()
    assert errors == []


def card(page, name):
    return page.get_by_role("link", name=f"Open {name}", exact=True)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name, action):
    click(page, f"Actions for {name}")
    page.get_by_role("menuitem", name=action).click()


def fill(page, **fields):
    for label, value in fields.items():
        page.get_by_role("dialog").get_by_label(re.compile(f"^{label}")).fill(str(value))
    page.keyboard.press("Tab")


def drop(page, name, data):
    script = """([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(script, [name, list(data)])


def files(server):
    return sorted(path.stem for path in server.folder.glob("*.cenote"))


def test_the_dialog_previews_the_world_that_it_then_makes_and_opens(home, server, tmp_path):
    home.keyboard.press("n")
    click(home, "Abyss")
    fill(home, Name="洞窟 #1", Width=160, Height=120, Seed=7, Chasms=0.5)
    expect(home.get_by_text("This is the world that will be made.")).to_be_visible()
    box = home.get_by_role("dialog").bounding_box()
    assert box["y"] > 0 and box["y"] + box["height"] < 720
    previewed = home.get_by_label("Preview of the world").evaluate("(canvas) => canvas.toDataURL()")
    click(home, "Create")
    expect(home.get_by_role("heading", level=1)).to_have_text("洞窟 #1")

    recipe = load_recipe("abyss", {"chasms": 0.5})
    generate_world(tmp_path / "same.cenote", size=(160, 120), seed=7, recipe=recipe)
    with server.read("洞窟 #1") as made, World(tmp_path / "same.cenote") as same:
        assert state(made) == state(same)
    pictures = base64.b64decode(previewed.split(",")[1]), server.request("/worlds/洞窟 #1/thumbnail.png")[2]
    assert len({Image.open(io.BytesIO(png)).convert("RGB").tobytes() for png in pictures}) == 1


def test_a_refused_name_keeps_the_dialog_and_a_cancelled_world_leaves_nothing(home, server):
    click(home, "New world")
    for name, cause in [("TEST", "already a world"), ("why?", "cannot contain '?'"), ("../up", "'/'")]:
        fill(home, Name=name)
        click(home, "Create")
        expect(home.get_by_role("alert")).to_contain_text(cause)
    fill(home, Name="huge", Width=16_384, Height=16_384)
    click(home, "Create")
    progress = home.get_by_role("dialog", name="Generating huge")
    expect(progress).to_contain_text("Carving caves")
    progress.get_by_role("button", name="Cancel").click()
    expect(home.get_by_role("dialog", name="New world")).not_to_have_attribute("aria-busy", "true")
    assert [path.name for path in server.folder.iterdir() if "test" not in path.name] == []


def test_a_dropped_recipe_is_offered_with_its_knobs_and_a_broken_one_is_explained(home, server):
    drop(home, "broken.toml", b"[surfce]")
    expect(home.get_by_role("alert")).to_contain_text("broken.toml: unknown key `surfce`")
    drop(home, "desert.toml", (ROOT / "worlds" / "desert.toml").read_bytes())
    fill(home, Dunes=2, Name="dry", Width=100, Height=100)
    click(home, "Create")
    expect(home.get_by_role("heading", level=1)).to_have_text("dry")
    with server.read("dry") as world:
        assert (cells(world) == world.spec.block("sand").id).sum() > 500


def test_a_dropped_map_is_imported_and_listed(home, server):
    drop(home, "grid.csv", b"1,0\n0,2\n")
    expect(home.get_by_label("Name of the new world")).to_have_value("grid")
    home.get_by_role("dialog").get_by_role("button", name="Import", exact=True).click()
    expect(home.get_by_role("dialog", name="Imported grid")).to_be_visible()
    home.keyboard.press("Escape")
    expect(card(home, "grid")).to_contain_text("2 × 2")


def test_a_world_is_renamed_duplicated_downloaded_deleted_and_taken_back(home, server, tmp_path):
    name = "100% a%2Fb #2 & 'co'"
    choose(home, "test", "Rename")
    fill(home, Name=name)
    click(home, "Rename")
    choose(home, name, "Duplicate")
    expect(card(home, f"{name} copy").locator("img")).to_have_js_property("naturalWidth", 200)
    assert files(server) == [name, f"{name} copy"]
    with home.expect_download() as download:
        choose(home, name, "Download")
    assert download.value.suggested_filename.endswith(" #2 & 'co'.cenote")
    (tmp_path / "got.cenote").write_bytes(bytes_of(download.value))
    with World(tmp_path / "got.cenote", writable=False) as world:
        assert world.spec.width == 200

    choose(home, name, "Delete")
    expect(card(home, name)).to_be_hidden()
    click(home, "Undo")
    choose(home, name, "Delete")
    choose(home, f"{name} copy", "Delete")
    expect(home.get_by_text("No worlds yet")).to_be_visible()
    home.get_by_text("Trash (2)").click()
    click(home, f"Restore {name} copy")
    expect(card(home, f"{name} copy")).to_be_visible()
    click(home, "Empty the trash")
    click(home, "Delete for good")
    expect(home.locator("#trash")).to_be_hidden()
    assert [path.stem for path in server.folder.rglob("*.cenote")] == [f"{name} copy"]


def test_files_put_in_the_folder_are_listed_as_text_and_can_be_found(home, server):
    name = "<b>what?<b>"
    add_world(server.folder, name, 30, 20)
    (server.folder / "notes.cenote").write_text("not a world, though long enough to be one" * 9, "utf-8")
    home.reload()
    expect(card(home, "notes")).to_contain_text("not a Cenote world")
    home.keyboard.press("/")
    home.keyboard.type("WHAT")
    expect(home.locator(".world strong")).to_have_text([name])
    card(home, name).click()
    expect(home.get_by_role("heading", level=1)).to_have_text(name)
    assert quote(name) in home.url


@not_in_firefox("waits for ever after Back")
def test_back_shows_the_folder_as_it_is_now_with_whole_thumbnails(home, server):
    card(home, "test").click()
    expect(home.get_by_role("heading", level=1)).to_have_text("test")
    add_world(server.folder, "wide", 400, 20)
    home.go_back()
    expect(card(home, "wide").locator("img")).to_have_css("object-fit", "contain")
    home.keyboard.press("n")
    fill(home, Seed="abc")
    click(home, "Create")
    expect(home.get_by_role("alert")).to_contain_text("Seed must be a whole number from 0 to")


def test_a_new_world_uses_the_art_of_another(home, server):
    with closing(server.socket()) as socket:
        socket.do("set_block", block="stone", group="mine")
    home.get_by_role("button", name="New world").first.click()
    fill(home, Name="second", Width=128, Height=128)
    home.get_by_label("Use the art of").select_option("test")
    click(home, "Create")
    home.wait_for_url("**/worlds/second/**")
    with server.read("second") as world:
        assert world.spec.block("stone").group == "mine"
        assert (cells(world) == world.spec.block("stone").id).any()
