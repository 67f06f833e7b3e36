"""Sheets as they are sold: patches among props, spare pixels, Aseprite files, and files that change."""

import json
import threading
import time
from contextlib import closing

import numpy as np
import pytest

from cenote.edit.linked_sheets import file_of
from cenote.errors import CenoteError
from cenote.tiles.template import template
from cenote.web.factory import close_app, create_app
from cenote.web.server import listen
from cenote.world.grid import Rect
from tests.formats.maps import aseprite
from tests.helpers import SAMPLES, cells, cenote, do, grid, needs_samples
from tests.server import Server, Socket, add_world
from tests.tiles.art import add, drawn, each_neighbourhood, noise, png, sent
from tests.tiles.reference import decoded


@pytest.mark.parametrize("layout", ["blob", "edge", "3x3"])
def test_a_patch_among_props_becomes_the_autotile_that_it_would_be_alone(make_editor, layout):
    editor, patch, sheet = make_editor(1024, 4), template(layout, 8), noise(15, 7, 8)
    sheet[16 : 16 + patch.shape[0], 8 : 8 + patch.shape[1]] = patch
    add(editor, sheet, cell_size=8, layout="plain")
    made = do(editor, "make_autotile", sheet="art", box=[1, 2, patch.shape[1] // 8, patch.shape[0] // 8])
    assert (made["layout"], made["recognised"]) == (layout, True)
    blocks = (*made["blocks"], *add(editor, patch, "alone.png"))
    ours, alone = ([pixels for _, pixels in each_neighbourhood(editor.world, block)] for block in blocks)
    assert np.array_equal(ours, alone)
    assert do(editor, "sheet_blocks", sheet="art")["autotiles"] == made["blocks"]


@pytest.mark.parametrize(
    ("box", "cause"), [([0, 0, 5, 2], "take a patch of 3 x 3"), ([4, 0, 3, 3], "within")]
)
def test_a_patch_that_is_no_autotile_is_refused(make_editor, box, cause):
    editor = make_editor()
    add(editor, noise(6, 4, 8), cell_size=8)
    with pytest.raises(CenoteError, match=cause):
        do(editor, "make_autotile", sheet="art", box=box)


def test_rows_of_blocks_repeat_from_their_origin_and_zero_paints_nothing(make_editor):
    editor = make_editor(70, 3)
    do(editor, "paint", value=9, points=[[62, 1], [66, 1]])
    do(editor, "rectangle", box=[62, 0, 5, 3], value=[[1, "dirt", 3], [4, 0, 6]], origin=[63, 0])
    assert cells(editor.world)[:, 62:67].tolist() == grid("31231 64964 31231").tolist()


def test_the_guessed_cell_size_is_the_same_in_any_world(make_editor):
    files = sent({"art.png": png(noise(96, 96, 1))})
    assert (
        len(
            {
                do(make_editor(cell_size=size), "preview_tileset", files=files)["cell_size"]
                for size in (8, 12, 32)
            }
        )
        == 1
    )


@needs_samples
def test_tileds_sewer_sheet_is_cut_unaided(make_editor):
    files = sent({"sewer.png": (SAMPLES / "tiled/examples/sewer_tileset.png").read_bytes()})
    answer = do(make_editor(cell_size=24), "add_tileset", files=files)
    assert (answer["cell_size"], len(answer["blocks"])) == (24, 72)
    assert answer["notes"] == ["Left out, as less than a cell: 1 px at the bottom."]


def test_an_aseprite_file_is_a_sheet(make_editor):
    editor, sheet = make_editor(), noise(2, 1, 8)
    files = sent({"art.aseprite": aseprite((16, 8), [(1, 0, 0, 0, sheet)])})
    assert np.array_equal(decoded(do(editor, "preview_tileset", files=files, cell_size=8)["sheet"]), sheet)
    blocks = do(editor, "add_tileset", files=files, cell_size=8)["blocks"]
    do(editor, "rectangle", box=[0, 0, 2, 1], value=[blocks])
    assert np.array_equal(drawn(editor.world, Rect(0, 0, 2, 1)), sheet)


def linked_world(tmp_path):
    (tmp_path / "worlds").mkdir()
    path, file = add_world(tmp_path / "worlds"), tmp_path / "洞窟.png"
    file.write_bytes(png(noise(2, 2, 8)))
    assert cenote("tileset", path, file, "--cell-size", 8, "--link").returncode == 0
    return path.parent, file


def shows(server, pixels):
    deadline = time.monotonic() + 60
    while not np.array_equal(decoded(server.request("/worlds/test/sheets/2.png")[2]), pixels):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_linked_sheet_follows_its_file_and_says_when_it_cannot(tmp_path):
    folder, file = linked_world(tmp_path)
    file.write_bytes(png(noise(2, 2, 8, seed=1)))
    with Server(folder) as server:
        socket = server.socket()
        socket.send("camera", view=[0, 0, 10, 10])
        assert socket.until(type="spec")["spec"]["sheets"][1]["link"]["path"] == "../洞窟.png"
        shows(server, noise(2, 2, 8, seed=1))
        file.write_bytes(b"half saved")
        while not (problems := socket.until(type="sheet_links")["problems"]):
            pass
        assert "洞窟.png is not an image" in problems["2"]
        file.write_bytes(png(noise(3, 2, 8, seed=2)))
        shows(server, noise(3, 2, 8, seed=2))
        socket.do("undo")
        shows(server, noise(2, 2, 8, seed=1))
        socket.do("unlink_sheet", sheet=2)
        status, _, body = server.request("/worlds/test/sheets/2/link", {"path": "nothing.png"})
        assert (status, "there is no file" in json.loads(body)["error"]) == (400, True)
        assert server.request("/worlds/test/sheets/2/link", {"path": f'"{file}"'})[0] == 200
        shows(server, noise(3, 2, 8, seed=2))


def test_a_shared_server_neither_makes_a_link_nor_follows_one(tmp_path, monkeypatch):
    folder, file = linked_world(tmp_path)
    watched = []
    monkeypatch.setattr("cenote.web.routes.socket.watch_sheets", watched.append)
    for token, status in (("secret", 403), (None, 200)):
        app = create_app(folder, token)
        server = listen(app, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with closing(Socket(f"ws://127.0.0.1:{server.port}/worlds/test/ws?token=secret")) as socket:
            socket.do("ping")
        answer = app.test_client().post("/worlds/test/sheets/2/link?token=secret", json={"path": str(file)})
        server.shutdown()
        close_app(app)
        assert (answer.status_code, len(watched)) == (status, int(token is None))


def test_a_link_cannot_name_another_machine(make_world):
    with pytest.raises(CenoteError, match="another machine"):
        file_of(make_world(), "\\\\studio\\art.png")
