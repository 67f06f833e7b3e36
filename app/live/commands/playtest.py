"""Starting, steering and ending a play-test."""

from typing import Literal

from ...edit.command import command
from ...edit.commands.entities import Position
from ..client import Client
from ..command import LiveCommand
from ..live_world import LiveWorld
from ..playtest import Playtest


@command
class StartPlaytest(LiveCommand, tag="start_playtest"):
    """Drop a character at `at`, and play at normal speed. Any play-test under way ends, and is kept."""

    at: tuple[Position, Position]

    def handle(self, live: LiveWorld, client: Client) -> None:
        live.start_playtest(client, *self.at)


@command
class Steer(LiveCommand, tag="steer"):
    """Say which of the character's keys are held. It digs towards `aim`, or without one, ahead."""

    run: Literal[-1, 0, 1] = 0
    jump: bool = False
    dive: bool = False
    dig: bool = False
    aim: tuple[Position, Position] | None = None

    def handle(self, live: LiveWorld, client: Client) -> None:
        if test := _test_of(live, client):
            test.steer(self.run, self.jump, self.dive, self.dig, self.aim)


@command
class EndPlaytest(LiveCommand, tag="end_playtest"):
    """Remove the character. Unless `keep` is true, undo all that has happened since it was dropped."""

    keep: bool

    def handle(self, live: LiveWorld, client: Client) -> None:
        if test := _test_of(live, client):
            test.end(self.keep)


def _test_of(live: LiveWorld, client: Client) -> Playtest | None:
    """None is no error: another tab may have taken over while the command was on its way."""
    test = live.playtest
    return test if test and test.client is client else None
