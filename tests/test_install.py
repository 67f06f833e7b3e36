"""Installed outside the checkout, `cenote` does the whole job."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv

import pytest

from tests.helpers import ROOT


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_under(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def source(tmp_path):
    """A repository of the files that a release would hold."""
    folder = tmp_path / "source"
    for name in ("app", "static", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Test", cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_cenote_generates_exports_and_serves_its_page(source, tmp_path, way):
    if way == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source)
    target = next((tmp_path / "dist").glob("*.whl")) if way == "wheel" else f"git+{source.as_uri()}"
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-deps", target)
    # The dependencies are borrowed. A plain path does not bring the checkout's own install with it.
    packages = run(
        programs / "python", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"
    ).strip()
    (tmp_path / packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    page = [path.relative_to(source).as_posix() for path in (source / "static").rglob("*.*")]
    runtimes = files_under(source / "app" / "runtimes")
    shutil.move(source, tmp_path / "gone")

    work, cenote = tmp_path / "work", programs / "cenote"
    work.mkdir()
    assert str(tmp_path / "venv") in run(programs / "python", "-c", "import cenote; print(cenote)", cwd=work)
    run(cenote, "new", "cave.cenote", "--size", "200x200", cwd=work)
    run(cenote, "step", "cave.cenote", "--steps", "3", cwd=work)
    run(cenote, "export", "cave.cenote", "unity.zip", "--format", "unity", cwd=work)
    assert files_under(tmp_path / packages / "cenote" / "runtimes") == runtimes
    run(cenote, "export", "cave.cenote", "game/", "--format", "game", "--engine", "web", cwd=work)
    serve = [cenote, "--worlds", ".", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, cwd=work, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            for path in ["", "worlds/cave/", "worlds/cave/tiles/blocks/0/1/2.png", *page]:
                with urllib.request.urlopen(url + path) as response:
                    assert response.read()
        finally:
            server.terminate()
