import json
from urllib.parse import quote

import pytest

from tests.server import Server, add_world
from tests.tiles.reference import decoded

AWKWARD_LAYERS = [
    "a/b",
    "/first",
    "last/",
    "a//b",
    "/",
    "../up",
    "...",
    "x.png",
    "0/0/0",
    "50%",
    "%2F",
    "洞窟",
]
AWKWARD_LAYERS += ["what?", "#2", "a b+c&d", "back\\slash", "Écume"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds")
    add_world(folder)
    with Server(folder) as running:
        yield running


@pytest.fixture
def socket(server):
    socket = server.socket()
    yield socket
    socket.close()


def picture(server, path):
    status, headers, body = server.request(path)
    assert (status, headers["Content-Type"]) == (200, "image/png"), path
    return decoded(body)


@pytest.mark.parametrize("path", ["tiles/blocks/0/1/1.png", "patch/blocks.png?rect=96,96,8,8"])
def test_an_etag_holds_until_the_picture_changes(server, socket, path):
    path = f"/worlds/test/{path}"
    _, headers, _ = server.request(path)
    assert headers["Cache-Control"] == "no-cache"

    def status():
        return server.request(path, headers={"If-None-Match": headers["ETag"]})[0]

    socket.do("paint", layer="blocks", value=1, points=[[10, 150]])
    assert status() == 304
    socket.do("paint", layer="blocks", value=1, points=[[100, 100]])
    assert status() == 200
    socket.do("undo")
    assert status() == 304


def test_any_layer_name_has_its_own_tiles_and_patches(server, socket):
    for x, name in enumerate(AWKWARD_LAYERS):
        socket.do("add_layer", name=name)
        socket.do("paint", layer=name, value=1, points=[[x, 1]])
    for x, name in enumerate(AWKWARD_LAYERS):
        tile = picture(server, f"/worlds/test/tiles/{quote(name, '')}/0/0/0.png")
        patch = picture(server, f"/worlds/test/patch/{quote(name, '')}.png?rect=0,0,64,64")
        assert tile[12, 4::8, 3].nonzero()[0].tolist() == [x], name
        assert (patch == tile).all()


def test_the_other_pictures_have_their_sizes(server):
    assert picture(server, "/worlds/test/patch/walls.png?rect=-2,0,10,3&size=4").shape == (12, 40, 4)
    assert picture(server, "/worlds/test/overview.png?size=50").shape == (50, 50, 4)
    assert picture(server, "/worlds/test/palette.png")[4, 8 + 4, 3] == 255
    assert picture(server, "/worlds/test/sheets/1.png").shape[1] == 32 * 8
    assert picture(server, "/templates/blob.png?cell_size=10").shape == (40, 120, 4)


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/worlds/test/tiles/roof/0/0/0.png", 404, "unknown layer 'roof'"),
        ("/worlds/test/tiles/liquids/0/0/0.png", 404, "only tile layers"),
        ("/worlds/test/tiles/blocks/0/4/0.png", 404, "no tile (4, 0)"),
        ("/worlds/test/tiles/blocks/99999999999/0/0.png", 404, "at level 99999999999"),
        ("/worlds/test/patch/blocks.png", 400, "rect"),
        ("/worlds/test/patch/blocks.png?rect=0,0,0,1", 400, "rect"),
        ("/worlds/test/patch/blocks.png?rect=0,0,9999,1", 400, "at most 512 cells"),
        ("/worlds/test/patch/blocks.png?rect=0,0,1,1&size=big", 400, "size"),
        ("/worlds/test/sheets/7.png", 404, "no sheet 7"),
        ("/templates/hex.png", 400, "layout"),
        ("/templates/blob.png?cell_size=3", 400, "cell_size"),
    ],
)
def test_a_bad_address_is_refused_by_its_cause(server, path, status, cause):
    answered, _, body = server.request(path)
    assert answered == status
    assert cause in json.loads(body)["error"]
