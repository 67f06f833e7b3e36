"""The level in worlds/falls, built by its script and played in the web game."""

import subprocess
import sys

from cenote.entities.problems import problems
from cenote.world.world import World
from tests.browser.web_game import Game, export_game
from tests.helpers import ROOT


def test_the_example_level_is_played_to_its_idol(browser, tmp_path):
    subprocess.run(
        [sys.executable, ROOT / "worlds" / "falls" / "build.py", tmp_path / "a.cenote"], check=True
    )
    with World(tmp_path / "a.cenote", writable=False) as world:
        assert list(problems(world)) == []
        folder = export_game(world, tmp_path / "game")
    with Game(browser, folder) as game:
        game.hold("KeyD", until="game.player.x > 53")
        assert game.value("document.querySelector('#notice').textContent").startswith("The idol lies")
        game.value("game.moveTo({ x: 95, y: 30 })")
        game.steps(20)
        game.value("game.moveTo({ x: 86.5, y: 26 })")
        game.until("game.player.x > 92")  # The spikes have sent it back.
        game.hold("KeyD", until="game.player.x > 110")
        game.value("game.moveTo({ x: 118, y: 30 })")
        game.hold("KeyS", until="game.player.y > 58")
        game.value("game.moveTo({ x: 129, y: 57 })")
        game.until("game.world.blockInfo(144, 61)?.name === 'cinder'")
        game.hold("KeyD", until="game.player.x > 150")
        game.value("game.moveTo({ x: 158, y: 57 })")
        game.hold("KeyD", until="game.player.x > 164")
        assert game.page.locator("#notice").text_content() == "You have found the idol!"
        assert int(game.page.locator("#score").text_content().split()[-1]) >= 11
