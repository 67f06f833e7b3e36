"""Uploading and downloading, as the page does."""

import io
import json
import zipfile

import pytest

from cenote.web.factory import close_app, create_app
from cenote.world.world import World
from tests.formats.maps import TILESET, layer, noise, tmx
from tests.helpers import cells
from tests.server import add_world

LAYERS = layer("ground", [[1, 0, 3], [8, 2, 0]]), layer("moss", [[4, 4, 4], [0, 0, 0]])


@pytest.fixture
def worlds(tmp_path):
    (tmp_path / "worlds").mkdir()
    return tmp_path / "worlds"


@pytest.fixture
def client(worlds):
    app = create_app(worlds)
    yield app.test_client()
    close_app(app)


def outcome(client, response):
    """The end of the job that a request started, or its refusal."""
    status = response.json
    while "job" in response.json and status.get("state", "running") == "running":
        status = client.get(f"/api/jobs/{response.json['job']}").json
    return status


def upload(client, files, route="/api/import", **fields):
    parts = [(io.BytesIO(path.read_bytes()), name) for name, path in files.items()]
    return outcome(client, client.post(route, data={"files": parts, **fields}))


def test_loose_files_find_each_other_although_their_folders_are_lost(client, worlds, tmp_path):
    path = tmx(tmp_path, *LAYERS, tilesets=TILESET.replace("rock.png", "../art/rock.png"))
    files = {"洞窟.tmx": path, "rock.png": tmp_path / "rock.png"}
    choices = upload(client, files, "/api/import/choices")
    assert (choices["name"], choices["layers"], choices["solid"]) == ("洞窟", ["ground", "moss"], "ground")
    assert upload(client, files, options=json.dumps({"solid": "moss"}))["result"]["name"] == "洞窟"
    with World(worlds / "洞窟.cenote") as world:
        assert cells(world).tolist() == [[4, 4, 4], [0, 0, 0]]


@pytest.mark.parametrize(
    "reference", ["{}/secret.png", "../../../../../..{}/secret.png", "file://{}/secret.png"]
)
def test_an_uploaded_map_can_refer_only_to_files_uploaded_with_it(client, worlds, tmp_path, reference):
    noise(tmp_path / "secret.png")
    path = tmx(tmp_path, *LAYERS, tilesets=TILESET.replace("rock.png", reference.format(tmp_path.as_posix())))
    for name in ("map.tmx", path.as_posix()):
        assert "is missing; send the two together" in upload(client, {name: path})["error"]
    assert not list(worlds.glob("*.cenote*"))


def test_the_names_of_uploads_and_worlds_never_become_paths(client, worlds, tmp_path):
    path = tmx(tmp_path, *LAYERS)
    files = {f"{tmp_path}/escaped.tmx": path, f"../../../..{tmp_path}/a/rock.png": tmp_path / "rock.png"}
    assert "name" in upload(client, files, name="../escaped")["error"]
    assert upload(client, files)["result"]["name"] == "escaped"
    assert "already" in upload(client, files, name="escaped")["error"]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["map.tmx", "rock.png", "worlds"]


def test_a_bad_upload_names_its_cause(client, tmp_path):
    files = {"map.tmx": tmx(tmp_path, orientation="hexagonal")}
    assert "no files" in upload(client, {})["error"]
    assert "hexagonal" in upload(client, files, "/api/import/choices")["refusal"]
    assert "no map 'other.tmx'" in upload(client, files, map="other.tmx")["error"]
    assert "solid" in upload(client, files, options='{"solid": 3}')["error"]


def test_an_export_is_one_download_named_after_its_world(client, worlds):
    add_world(worlds, "my 洞窟", 9, 9)

    def export(**fields):
        return outcome(client, client.post("/api/worlds/my 洞窟/export", json=fields))

    with client.get(export(format="tmx")["result"]["url"]) as download:
        assert "my%20%E6%B4%9E%E7%AA%9F.tmx.zip" in download.headers["Content-Disposition"]
        assert zipfile.ZipFile(io.BytesIO(download.data)).namelist() == [
            "my 洞窟.tmx",
            "my 洞窟.tmx.tiles.png",
        ]
    assert export(format="png", region=[0, 0, 2, 2])["result"]["name"] == "my 洞窟.png"
    assert "unknown format" in export(format="unreal")["error"]
    assert "holds no cell" in export(format="png", region=[50, 0, 2, 2])["error"]
    assert client.get("/api/downloads/unknown").status_code == 404
