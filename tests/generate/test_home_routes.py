import base64
import io
import json
import os

from PIL import Image

from cenote.world.world import World
from tests.helpers import cells
from tests.server import add_world


def call(server, path, data=None, method=None):
    """The JSON answer, or the job's last status."""
    answer = json.loads(server.request(path, data, method)[2])
    return outcome(server, answer["job"]) if "job" in answer else answer


def outcome(server, job):
    while (status := json.loads(server.request(f"/api/jobs/{job}")[2]))["state"] == "running":
        pass
    return status


def listed(server):
    return {world["name"]: world for world in call(server, "/api/worlds")["worlds"]}


def toml(text):
    return base64.b64encode(text.encode()).decode()


def test_a_world_is_made_renamed_copied_downloaded_deleted_and_restored(server, tmp_path_factory):
    made = call(server, "/api/worlds", {"name": "洞窟", "size": [120, 90], "seed": 3})
    assert made == {"state": "done", "result": {"name": "洞窟"}}
    assert call(server, "/api/worlds/洞窟/rename", {"name": "my cave"}) == {"name": "my cave"}
    assert call(server, "/api/worlds/my cave/duplicate", {})["result"] == {"name": "my cave copy"}
    assert listed(server)["my cave copy"]["width"] == 120

    server.socket("my cave").do("paint", layer="blocks", value="gold ore", points=[[1, 1]])
    _, headers, data = server.request("/worlds/my cave/download")
    copy = tmp_path_factory.mktemp("downloads") / "copy.cenote"
    copy.write_bytes(data)
    assert "my cave.cenote" in headers["Content-Disposition"]
    with World(copy, writable=False) as world:
        assert cells(world)[1, 1] == world.spec.block("gold ore").id

    deleted = call(server, "/api/worlds/my cave", method="DELETE")["id"]
    assert "my cave" not in listed(server)
    assert [world["name"] for world in call(server, "/api/worlds")["deleted"]] == ["my cave"]
    assert call(server, f"/api/trash/{deleted}/restore", {}) == {"name": "my cave"}
    assert "my cave" in listed(server)


def test_an_unreadable_file_is_listed_with_its_reason(server):
    (server.folder / "notes.cenote").write_text("not a world, though long enough to be one" * 9, "utf-8")
    assert listed(server)["notes"]["error"] == "notes.cenote is not a Cenote world"


def test_stray_files_do_not_break_the_list(server):
    for name in ("._test.cenote", os.fsdecode(b"caf\xe9.cenote"), ".trash/1st try/old.cenote"):
        (server.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (server.folder / name).write_bytes(b"")
    assert list(listed(server)) == ["test"]


def test_a_thumbnail_is_kept_until_its_world_changes(server):
    add_world(server.folder, "art", 64, 32)
    _, headers, png = server.request("/worlds/art/thumbnail.png")
    known = {"If-None-Match": headers["ETag"]}
    assert Image.open(io.BytesIO(png)).size == (64, 32)
    assert server.request("/worlds/art/thumbnail.png", headers=known)[0] == 304
    server.socket("art").do("paint", layer="blocks", value=1, points=[[9, 9]], size=8)
    status, _, changed = server.request("/worlds/art/thumbnail.png", headers=known)
    assert status == 200 and changed != png


def test_the_preview_is_the_world_that_gets_made(server):
    order = {"name": "a", "size": [200, 150], "seed": 8, "recipe": "abyss", "knobs": {"chasms": 0.5}}
    preview = server.request("/api/recipes/preview", order)[2]
    call(server, "/api/worlds", order)
    thumbnail = server.request("/worlds/a/thumbnail.png")[2]
    assert Image.open(io.BytesIO(preview)).tobytes() == Image.open(io.BytesIO(thumbnail)).tobytes()


def test_bad_orders_are_refused_by_cause(server, tmp_path_factory):
    outside = add_world(tmp_path_factory.mktemp("outside"), "parts")
    stamped = f"[[structures]]\nname = 'a'\nstamp = {{ world = '{outside}', name = 'a' }}"
    before = listed(server)
    for order, cause in [
        ({"name": "../up"}, "cannot contain '/'"),
        ({"name": "a", "size": [40_000, 1]}, "1 to 32,768"),
        ({"name": "a", "recipe": "worlds/desert.toml"}, "there is no recipe"),
        ({"name": "a", "toml": toml("[surfce]")}, "unknown key"),
        ({"name": "a", "toml": toml(stamped)}, "structures[0].stamp: there is no world called"),
    ]:
        assert cause in call(server, "/api/worlds", order)["error"]
    assert listed(server) == before


def test_a_cancelled_world_leaves_no_file(server):
    before = set(server.folder.iterdir())
    job = json.loads(server.request("/api/worlds", {"name": "huge", "size": [16_384, 16_384]})[2])["job"]
    server.request(f"/api/jobs/{job}", method="DELETE")
    assert outcome(server, job) == {"state": "cancelled"}
    assert set(server.folder.iterdir()) == before


def test_a_name_is_one_plain_file_or_is_refused(server):
    for name, cause in [
        ("..", "dot"),
        ("..\\up", "cannot contain"),
        ("C:x", "cannot contain ':'"),
        ("<b>", "cannot contain '<'"),
        ("a\nb", "cannot contain"),
        ("  ", "needs a name"),
        ("Nul.txt", "Windows reserves"),
        ("洞" * 61, "at most 180 bytes"),
    ]:
        assert cause in call(server, "/api/worlds/test/rename", {"name": name})["error"]
    add_world(server.folder.parent, "outside")
    for name in ("..%2Foutside", "..%5Coutside"):
        assert server.request(f"/worlds/{name}/download")[0] == 404
    assert call(server, "/api/worlds/test/rename", {"name": " Cafe\u0301 "}) == {"name": "Café"}
    assert call(server, "/api/worlds/café/rename", {"name": "CAFÉ"}) == {"name": "CAFÉ"}


def test_the_longest_name_can_be_duplicated_and_restored_beside_its_successor(server):
    name = "洞" * 60
    call(server, "/api/worlds/test/rename", {"name": name})
    assert call(server, f"/api/worlds/{name}/duplicate", {})["result"] == {"name": "洞" * 58 + " copy"}
    deleted = call(server, f"/api/worlds/{name}", method="DELETE")["id"]
    add_world(server.folder, name, 5, 5)
    assert call(server, f"/api/trash/{deleted}/restore", {}) == {"name": "洞" * 59 + " 2"}
    assert listed(server)[name]["width"] == 5


def test_a_world_deleted_while_in_use_comes_back_with_its_edits_after_a_restart(server):
    server.socket().do("paint", layer="blocks", value=1, points=[[3, 4]])
    deleted = call(server, "/api/worlds/test", method="DELETE")["id"]
    server.kill()
    server.start()
    call(server, f"/api/trash/{deleted}/restore", {})
    with server.read() as world:
        assert cells(world)[4, 3] == 1


def test_a_world_that_another_program_is_writing_stays_where_it_is(server):
    with World(server.folder / "test.cenote"):
        assert "another program" in call(server, "/api/worlds/test/rename", {"name": "moved"})["error"]
        assert "another program" in call(server, "/api/worlds/test", method="DELETE")["error"]
    assert list(listed(server)) == ["test"]
