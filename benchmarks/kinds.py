"""Searching, checking and changing 50,000 typed entities."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cenote.edit.command import parse
from cenote.edit.editor import Editor
from cenote.entities.kinds import new_entity
from cenote.world.world import World
from tests.browser.driver import Tab, launch
from tests.server import Server, add_world

from .harness import Figure, benchmark

COUNT = 50_000
FIELDS = [
    {"name": "hp", "type": "int", "min": 0},
    {"name": "says", "type": "text"},
    {"name": "friend", "type": "entity"},
    {"name": "route", "type": "list", "of": "point"},
]
_TIME_SEARCH = """(text) => new Promise((done) => {
    const [input, began] = [document.querySelector(".entity-search input"), performance.now()];
    const note = () => requestAnimationFrame(() => done(performance.now() - began));
    new MutationObserver(note).observe(document.querySelector(".entity-list .list"), { childList: true });
    input.value = text;
    input.dispatchEvent(new Event("input"));
})"""


@benchmark
def many_entities(folder: Path) -> Iterator[Figure]:
    with World(add_world(folder, "many", 4096, 4096)) as world:
        editor = Editor(world)

        def milliseconds(op: str, **fields: Any) -> float:
            started = time.process_time()
            editor.execute(parse({"op": op, **fields}))
            return 1000 * (time.process_time() - started)

        milliseconds("set_kind", name="bat", fields=FIELDS)
        with editor.saving(), editor.editing("Bats"):
            world.add_entities(
                replace(
                    new_entity("bat", x := n % 250 * 16, y := n // 250 * 16),
                    properties={"hp": n, "says": f"word{n}", "friend": n or None, "route": [[x + 3, y + 2]]},
                )
                for n in range(COUNT)
            )
        for work, op, fields in (
            ("searching", "find_entities", {"text": "word4999"}),
            ("checking", "check", {}),
        ):
            yield Figure(f"{work} {COUNT:,} entities at first, CPU", milliseconds(op, **fields), "ms")
            milliseconds("edit_entity", entity=9, name=work)
            yield Figure(f"{work} them again after an edit, CPU", milliseconds(op, **fields), "ms")
        milliseconds("delete_entity", entity=7)
        yield Figure(
            "deleting another, with the links to it, CPU", milliseconds("delete_entity", entity=70), "ms"
        )
        taken = milliseconds("set_kind", name="bat", fields=FIELDS[1:], discard=True)
        yield Figure("removing a field from them all, CPU", taken, "ms")
    with Server(folder) as server, launch() as browser:
        tab = Tab(browser, server, "many", view=(2000, 1600, 100))
        tab.press("Control+f")
        tab.page.get_by_text("49,998 entities").wait_for()
        waits = sorted(tab.page.evaluate(_TIME_SEARCH, "word49999"[:end]) for end in range(1, 10))
    yield Figure(
        "from a key in the list's search to its rows, median", waits[4], "ms", "at most 200", waits[4] <= 200
    )
