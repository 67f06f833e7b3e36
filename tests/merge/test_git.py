"""The real git, and the command line."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

import cenote as api
from tests.helpers import cenote
from tests.server import add_world

NAME = "levels/洞窟 one.cenote"


class Repository:
    def __init__(self, folder):
        self.folder, self.world = folder, folder / NAME
        self.world.parent.mkdir(parents=True)
        self.git("init", "--initial-branch=main")
        for name in ("user.name", "user.email"):
            self.git("config", name, "test")

    def git(self, *arguments, status=0):
        done = subprocess.run(["git", *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done
        return done.stdout + done.stderr

    def paint(self, x, value):
        with api.open_world(self.world) as world:
            world.do("paint", value=value, points=[[x, 0]])

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--message", "work")

    def diverge(self, ours, theirs):
        for branch, dot in ((["-c", "other"], theirs), (["main"], ours)):
            self.git("switch", *branch)
            self.paint(*dot)
            self.commit()

    def row(self):
        with api.open_world(self.world, read_only=True) as world:
            return world.cells()[0, :3].tolist()


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path / "a game's 100% repository")
    (made.folder / "cenote").mkdir()  # As the web runtime's folder is called.
    (made.folder / ".gitignore").write_bytes(b"build/\r\n*.cenote.lock")
    add_world(made.world.parent, made.world.stem)
    assert cenote("git-setup", cwd=made.world.parent).returncode == 0
    made.commit()
    return made


def test_setting_up_twice_changes_nothing_and_side_files_are_ignored(repository, tmp_path):
    assert cenote("git-setup", cwd=repository.world.parent).returncode == 0
    with api.open_world(repository.world):
        assert repository.git("status", "--porcelain") == ""
    ignored = (repository.folder / ".gitignore").read_bytes()
    assert ignored == b"build/\r\n*.cenote.lock\r\n*.cenote-*\r\n.cenote-scratch-*/\r\n"
    assert "not a git repository" in cenote("git-setup", cwd=tmp_path).stderr


def test_git_merges_cells_of_one_chunk_and_says_what_changed(repository):
    repository.diverge((0, 1), (2, 2))
    repository.git("merge", "other")
    assert (repository.row(), repository.git("status", "--porcelain", "--ignored")) == ([1, 0, 2], "")
    assert repository.git("diff", "HEAD~") == f"{NAME}\n  blocks: 1 cell changed at (2, 0)\n"
    assert "+blocks from (0, 0) to (63, 63): 1 cell," in repository.git("show", "other")


def test_git_reports_a_conflict_and_leaves_a_world_with_both_versions(repository):
    repository.diverge((1, 1), (1, 2))
    said = repository.git("merge", "other", status=1)
    assert "CONFLICT" in said and "conflict 1: 1 cell at (1, 0)" in said
    assert json.loads(cenote("info", repository.world, "--json").stdout)["conflicts"][0]["box"] == [
        1,
        0,
        1,
        1,
    ]
    with api.open_world(repository.world) as world:
        world.do("resolve", side="theirs")
    repository.commit()
    assert repository.row() == [0, 2, 0]


def test_the_command_line_merges_with_a_preference_and_without_a_base(tmp_path):
    ours, theirs = add_world(tmp_path, "ours"), add_world(tmp_path, "theirs")
    for path, value, x in ((ours, 1, 0), (theirs, 2, 2)):
        with api.open_world(path) as world:
            world.do("paint", value=value, points=[[x, 0], [1, 0]])
    (base := tmp_path / "empty").touch()
    assert cenote("merge", base, ours, theirs, "--prefer", "theirs").returncode == 0
    with api.open_world(ours) as world:
        assert world.cells()[0, :3].tolist() == [1, 2, 2]


def test_a_diff_is_a_few_lines_and_a_picture(tmp_path):
    with api.open_world(old := add_world(tmp_path)) as world:
        world.do("paint", value=1, points=[[60, 60]])
    with api.open_world(new := shutil.copyfile(old, tmp_path / "new.cenote")) as world:
        world.do("take_snapshot", name="old")
        world.do("rectangle", value=2, box=[62, 60, 4, 2])
        world.do("paint", value=0, points=[[60, 60]])
        world.do("set_liquid", liquid=3, density=2)
        assert world.do("changes_since", name="old")["boxes"] == [[60, 60, 6, 2]]
    assert cenote("diff", old, new, "--png", tmp_path / "out.png").stdout.splitlines() == [
        "blocks: 9 cells changed from (60, 60) to (65, 61)",
        "changed the liquid 'oil': density",
        "added the snapshot 'old'",
    ]
    picture = np.array(Image.open(tmp_path / "out.png"))
    assert picture.shape == (34 * 8, 38 * 8, 3)
    assert [picture[16 * 8 + 4, x * 8 + 4].argmax() for x in (16, 19)] == [0, 1]
    assert cenote("diff", old, old).stdout == "Nothing has changed.\n"
