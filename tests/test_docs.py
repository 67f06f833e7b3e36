"""The manual agrees with the product."""

import re
import runpy

import numpy as np
import pytest

import cenote
from cenote.edit.command import decode_message, parse
from cenote.edit.editor import Editor
from cenote.world.world import World
from tests.helpers import ROOT
from tests.tiles.art import add

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_COMMANDS = [
    "art",
    "blocks",
    "entities",
    "lab",
    "liquids",
    "rule-layers",
    "scripting",
    "tilesets",
    "tools",
    "worlds",
]


def test_the_command_reference_is_current():
    reference = runpy.run_path(ROOT / "scripts" / "reference.py")
    assert reference["PAGE"].read_text("utf-8") == reference["page"](), "run python scripts/reference.py"


def test_the_page_s_types_are_the_server_s():
    types = runpy.run_path(ROOT / "scripts" / "message_types.py")
    for file, text in types["files"]().items():
        assert file.read_text("utf-8") == text, "run python scripts/message_types.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "scripting.md").read_text("utf-8"), re.DOTALL)[1])
    assert capsys.readouterr().out == "1121\n"
    assert (tmp_path / "basin.tmx").exists()


@pytest.mark.parametrize("name", WITH_COMMANDS)
def test_a_pages_commands_run_as_a_file_of_them_would(tmp_path, name):
    text = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    blocks = re.findall(r'```json\n(\{"(?:op|id)".*?)```', text, re.DOTALL)
    assert blocks
    cenote.create_world(path := tmp_path / "new.cenote", size=(256, 256), recipe="blank")
    with World(path) as world:
        editor = Editor(world)
        if name == "art":
            add(editor, np.full((32, 64, 4), 255, np.uint8), "props.png", cell_size=8, layout="plain")
        for line in "".join(blocks).splitlines():
            editor.execute(parse(decode_message(line)))
