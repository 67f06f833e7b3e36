import csv
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import bytes_of

WATER, ALGAE = 1, 2
FLOOR = 100


@pytest.fixture
def tab(open_tab):
    """A floor, and one drop ten cells above it."""
    tab = open_tab(view=(100, 92, 200))
    do(tab, "rectangle", value=1, box=[0, FLOOR, 200, 1])
    wet(tab, WATER, 100, 89)
    return tab


def do(tab, op, **fields):
    socket = tab.server.socket()
    ack = socket.do(op, **fields)
    socket.close()
    tab.settle()
    return ack


def wet(tab, liquid, x, y, width=1, height=1):
    do(tab, "rectangle", layer="liquids", value=liquid, box=[x, y, width, height])


def drops(tab):
    return [(x, y) for y, x in np.argwhere(tab.stored("liquids")).tolist()]


def click(tab, name, within=None):
    (within or tab.page).get_by_role("button", name=name, exact=True).click()
    tab.settle()


def run(tab, steps):
    tab.page.get_by_label("Steps to run").fill(str(steps))
    click(tab, "Run a number of steps")


def show_tab(tab, name):
    tab.page.get_by_role("tab", name=name).click()
    tab.settle()


def screen_colour(tab, x, y):
    left, top = tab.point(x, y)
    shot = tab.page.screenshot(clip={"x": left, "y": top, "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def test_the_transport_fits_and_steps_scrubs_and_rewinds(tab):
    assert tab.app("app.slots.transport.scrollWidth <= app.slots.transport.clientWidth")
    tab.press(".", ".", ".", ",")
    assert drops(tab) == [(100, 91)]
    run(tab, 6)
    assert drops(tab) == [(100, 97)]
    expect(tab.page.locator(".lab-counter")).to_have_text("Step8")

    track = tab.page.get_by_label("Timeline").bounding_box()
    tab.page.mouse.move(track["x"] + track["width"] - 3, middle := track["y"] + track["height"] / 2)
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + track["width"] / 2, middle, steps=5)
    tab.page.mouse.up()
    tab.settle()
    assert drops(tab) == [(100, 93)]
    tab.press("Home")
    assert drops(tab) == [(100, 89)]

    tab.press(".", ".", "b")
    tab.drag((100, 93))
    tab.press(".")
    assert drops(tab) == [(100, 92)]
    expect(tab.page.get_by_label("Timeline")).to_have_attribute("max", "3")


def test_a_step_is_taken_phase_by_phase_with_its_marks(tab):
    wet(tab, WATER, 110, 98)
    wet(tab, ALGAE, 110, 99)
    legend, seen = tab.page.get_by_role("group", name="Phases of the last step"), []
    water = screen_colour(tab, 110, 98)
    for _ in range(4):
        tab.press(">")
        seen.append((legend.locator("[aria-pressed=true]").text_content(), screen_colour(tab, 110, 98)))
    labels, (fall, drain, react, spread) = zip(*seen, strict=True)
    assert labels == ("↓fall1", "×drain0", "○react1", "↔spread2")
    assert fall == drain == water
    assert len({water, react, spread}) == 3
    assert react[1] > react[2]

    tab.press(".")
    expect(legend).to_be_hidden()
    plain = screen_colour(tab, 100, 91)
    tab.press("m")
    expect(legend).to_contain_text("Step 2")
    assert screen_colour(tab, 100, 91) != plain


def test_between_phases_inspect_describes_what_the_canvas_shows(tab):
    wet(tab, WATER, 110, 98)
    wet(tab, ALGAE, 110, 99)
    cell, story = (tab.page.get_by_role("region", name=name, exact=True) for name in ("Cell", "Last step"))
    tab.press("i", ">")
    tab.drag((110, 98))
    expect(cell).to_contain_text("groundwater")
    expect(story.locator("li b")).to_have_count(0)
    tab.press(">", ">")
    expect(cell).to_contain_text("glowing algae")
    expect(story.locator("li b")).to_have_text(["react"])
    tab.press(">")
    expect(cell).not_to_contain_text("glowing algae")
    expect(story.locator("li b")).to_have_text(["react", "spread"])


def test_every_control_of_the_transport_is_in_sight_at_1024_pixels(open_tab):
    tab = open_tab(size=(1024, 700))
    do(tab, "step", count=12_345)
    bar = tab.page.get_by_role("group", name="Simulation")
    edge = bar.bounding_box()["x"]
    for control in bar.locator("button:visible, input, select").all():
        box = control.bounding_box()
        assert box["x"] >= edge
        assert box["width"] >= 24
        edge = box["x"] + box["width"] - 0.5
    assert edge <= bar.bounding_box()["x"] + bar.bounding_box()["width"]


def test_the_drain_is_drawn_on_the_rows_that_it_has(open_tab):
    tab = open_tab(view=(100, 190, 200))
    plain = screen_colour(tab, 120, 190)
    assert [screen_colour(tab, 120, y) != plain for y in (195, 196, 197, 199)] == [False, False, True, True]
    do(tab, "set_world", drain_depth=0)
    assert screen_colour(tab, 120, 199) == plain


def test_a_pause_region_goes_with_its_liquid_and_the_panel_works_on(tab):
    regions = tab.page.get_by_label("The liquid to wait for")
    tab.press("j")
    tab.drag((98, 95), (102, 96))
    regions.select_option(label="oil")
    tab.settle()
    do(tab, "remove_liquid", liquid="oil")
    expect(regions).to_have_count(0)
    do(tab, "undo")
    expect(regions).to_have_value("3")
    do(tab, "redo")
    do(tab, "add_liquid", name="tar")
    tab.drag((98, 93), (102, 94))
    expect(regions).to_have_value("0")
    click(tab, "Play")
    expect(tab.page.get_by_text("Paused: groundwater reached the marked region at (100, 93)")).to_be_visible()


def test_record_offers_the_whole_of_the_latest_run(tab):
    def offered():
        click(tab, "Record")
        values = [int(field.input_value()) for field in tab.page.get_by_role("dialog").locator("input").all()]
        tab.press("Escape")
        return values[:3]

    assert offered() == [0, 200, 1]
    run(tab, 20)
    wet(tab, WATER, 10, 190)
    assert offered() == [0, 20, 1]
    run(tab, 520)
    assert offered() == [20, 540, 2]
    tab.press("Home")
    assert offered() == [20, 540, 2]


def test_a_cell_says_why_and_its_drop_is_followed(tab):
    story = tab.page.get_by_role("region", name="Last step")
    tab.press(".", "i")
    tab.drag((100, 90))
    expect(story).to_contain_text("Fell: there was a free cell under it")
    click(tab, "Follow this drop")
    run(tab, 10)
    [(x, y)] = drops(tab)
    expect(story).to_contain_text(f"Both sides free, the coin chose {'left' if x < 100 else 'right'}")
    expect(story).to_contain_text(f"moved 10 times, from 100, 90 to {x}, {y}")
    click(tab, "Stop following")
    expect(story.get_by_text("moved 10 times")).to_be_hidden()


def test_playing_pauses_at_a_marked_region_and_on_a_reaction(tab):
    tab.press("j")
    tab.drag((98, 95), (102, 96))
    click(tab, "Play")
    expect(tab.page.get_by_text("Paused: groundwater reached the marked region at (100, 95)")).to_be_visible()
    tab.settle()
    assert drops(tab) == [(100, 95)]

    click(tab, "Remove the region")
    do(tab, "paint", value=1, points=[[99, 99], [99, 96]])
    do(tab, "paint", value=1, points=[[101, 99], [101, 96]])
    wet(tab, ALGAE, 100, 99)
    tab.page.get_by_label("A reaction happens").check()
    tab.press("Enter")
    expect(tab.page.get_by_text("Paused: 1 cell reacted")).to_be_visible()
    tab.settle()
    assert tab.stored("liquids")[97:100, 100].tolist() == [0, ALGAE, ALGAE]


def test_the_ledger_balances_and_the_chart_goes_to_a_step(tab):
    wet(tab, WATER, 10, 190, 5, 1)
    wet(tab, WATER, 50, 98, 3, 1)
    wet(tab, ALGAE, 50, 99, 3, 1)
    show_tab(tab, "Lab")
    run(tab, 8)
    ledger = tab.page.get_by_role("region", name="Ledger")
    expect(ledger.locator("td")).to_have_text(["0", "+9", "−3", "−5", "1", "0", "+3", "+3", "0", "6"])
    expect(ledger).to_contain_text("Balances with a count of the cells")
    tab.page.get_by_role("img", name="Chart of each liquid's amount").click()
    expect(tab.page.locator(".lab-counter")).to_have_text("Step4")
    expect(tab.page.locator(".lab-readout").first).to_have_text("Step 4groundwater6glowing algae6")


def test_settling_levels_a_u_tube_as_one_undo_step(tab):
    do(tab, "rectangle", value=1, box=[10, 50, 5, 50])
    do(tab, "paint", value=0, points=[[11, 50], [11, 98], [13, 98], [13, 50]])
    wet(tab, WATER, 11, 58, 1, 41)
    before = drops(tab)
    click(tab, "Settle")
    dialog = tab.page.get_by_role("dialog")
    click(tab, "Level", dialog)
    click(tab, "Settle", dialog)
    expect(tab.page.get_by_text("Settled after")).to_be_visible()
    assert np.count_nonzero(tab.stored("liquids")[:, 11:14], axis=0).tolist() == [20, 1, 20]
    expect(tab.page.get_by_label("Liquid model")).to_have_value("level")
    tab.press("Control+z")
    assert drops(tab) == before
    expect(tab.page.get_by_label("Liquid model")).to_have_value("classic")


def test_settling_says_why_a_world_cannot_rest(tab):
    do(tab, "add_spring", at=[20, tab.app("app.spec.value.height") - 10], liquid=WATER)
    click(tab, "Settle")
    click(tab, "Settle", tab.page.get_by_role("dialog"))
    expect(tab.page.get_by_text("cannot rest: a spring keeps giving groundwater")).to_be_visible()


def test_a_run_is_recorded_as_a_gif_and_as_counts(tab):
    run(tab, 5)
    click(tab, "Record")
    click(tab, "Record", tab.page.get_by_role("dialog"))
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download", exact=True).click()
    with Image.open(io.BytesIO(bytes_of(download.value))) as gif:
        assert (gif.format, gif.n_frames) == ("GIF", 6)

    click(tab, "Record")
    click(tab, "Counts as CSV")
    tab.page.get_by_role("spinbutton", name="Last step").select_text()
    tab.page.keyboard.type("7")
    with tab.page.expect_download() as download:
        tab.page.keyboard.press("Enter")
    rows = list(csv.DictReader(bytes_of(download.value).decode().splitlines()))
    assert [(row["step"], row["groundwater"]) for row in rows] == [(str(step), "1") for step in range(8)]
    assert drops(tab) == [(100, 94)]
