"""A project's own classes never get in the way of the exported C#."""

import re
from pathlib import Path

from tests.formats.export_scene import run

APP = Path(__file__).parents[3] / "app"
STAND_IN = APP.parent / "tests/formats/engines/UnityStandIn.cs"
LOADER = APP / "formats/unity/CenoteWorld.cs"
RUNTIME = sorted((APP / "runtimes/unity").rglob("*.cs"))

RELEASED_USE = """
class Game {
    public float Use(UnityEngine.GameObject holder) {
        CenoteWorld world = holder.GetComponent<CenoteWorld>();
        world.Build();
        CenoteWorld.Liquid liquid = world.Liquids[0];
        CenoteWorld.Entity entity = world.Entities[0];
        return liquid.colour.r + entity.centre.x + world.sheet.width + world.data.bytes.Length + world.Width;
    }
}
"""


def test_both_exports_compile_beside_a_class_of_every_name_that_they_use(tmp_path):
    sources = [LOADER, *RUNTIME]
    names = {name for source in sources for name in re.findall(r"\b[A-Z]\w+", source.read_text("utf-8"))}
    names -= {"Cenote", "CenoteWorld", "Game", "System", "UnityEngine"}
    assert {"Tile", "Grid", "Sprite", "Encoding"} <= names
    (tmp_path / "Own.cs").write_text(RELEASED_USE + "".join(f"public class {name} {{ }}\n" for name in names))

    # As a library of its own, the stand-in hides the members that Unity lacks.
    engine, library = tmp_path / "UnityEngine.dll", ["mcs", "-langversion:7.2", "-target:library"]
    run(*library, f"-out:{engine}", STAND_IN)
    for defined in ("ENABLE_LEGACY_INPUT_MANAGER", "ENABLE_INPUT_SYSTEM"):
        options = ["-warnaserror", f"-define:{defined}", f"-r:{engine}", f"-out:{tmp_path / 'game.dll'}"]
        run(*library, *options, tmp_path / "Own.cs", *sources)
