"""Running scripts through an engine's driver, and saying where its answers are wrong."""

import importlib
import subprocess
from pathlib import Path

from cenote.formats.importing import import_world
from cenote.world.world import World

ENGINES = sorted(path.parent.name for path in Path(__file__).parent.glob("*/driver.py"))


def command_for(engine, folder):
    return importlib.import_module(f"tests.runtimes.{engine}.driver").command(folder)


def run(command, scripts, folder):
    """One process runs them all. Fails with the first wrong answer of each."""
    for script in scripts:
        for name, content in script.files.items():
            (folder / name).write_bytes(content)
    requests, answers = folder / "script.txt", folder / "answers.txt"
    requests.write_bytes("".join(f"{line}\n" for script in scripts for line in script.requests).encode())
    result = subprocess.run(
        [*map(str, command), requests, answers], capture_output=True, encoding="utf-8", timeout=600
    )
    said = f"{result.stdout[-2000:]}{result.stderr[-2000:]}"
    assert result.returncode == 0 and answers.exists(), said
    lines = answers.read_text(encoding="utf-8").splitlines()
    assert len(lines) == sum(len(script.requests) for script in scripts), said
    faults = []
    for script in scripts:
        given, lines = lines[: len(script.requests)], lines[len(script.requests) :]
        for number, exchange in enumerate(zip(script.requests, script.answers, given, strict=True), 1):
            if fault := _fault(*exchange):
                faults.append(f"{script.title} ({script.data}), request {number}, `{exchange[0]}`: {fault}")
                break
    assert not faults, "\n".join([*faults, f"The script is {requests}", said])


def check_saves(script, folder):
    """The editor imports each save that the runtime wrote, and finds the cells that it had itself."""
    for name, (step, planes) in script.saves.items():
        assert import_world(folder / name, folder / f"{name}.cenote").notes == []
        with World(folder / f"{name}.cenote", writable=False) as world:
            assert world.step == step
            for plane, cells in planes.items():
                assert (world.read(plane, world.spec.bounds) == cells).all(), f"plane {plane} of {name}"


def _fault(request, right, given):
    verb, *arguments = request.split()
    wanted, got = right.split(), given.split()
    if wanted[:1] == got[:1] == ["error"]:
        return None if right.removeprefix("error ") in given else f"{given!r} should say {right!r}"
    if len(wanted) != len(got):
        return f"wanted {right[:200]!r}, got {given[:200]!r}"
    if verb == "forces" and wanted[2] == got[2]:
        # The last digit may round either way.
        got = [a if abs(int(a) - int(b)) <= 1 else b for a, b in zip(wanted, got, strict=True)]
    wrong = [place for place, (a, b) in enumerate(zip(wanted, got, strict=True)) if a != b]
    if not wrong:
        return None
    width = int(arguments[2]) if verb in ("blocks", "liquids") else 64 if verb == "sprites" else len(got)
    firsts = (f"({at % width}, {at // width}) is {got[at]}, not {wanted[at]}" for at in wrong[:6])
    return f"{len(wrong)} differ: {'; '.join(firsts)}"
