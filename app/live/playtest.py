"""A play-test: a character that one client steers.

The character is never part of the world, so no closed tab or crash can leave one behind. The test opens
an entry in the history, and all that follows is that entry's aftermath, so discarding it is an undo.
"""

from ..edit.editor import Editor
from ..entities.character import Character
from ..entities.forces import readings
from ..entities.ground import dig
from ..errors import CenoteError
from ..world.grid import Rect
from ..world.log import Entry
from ..world.signal import Signal
from ..world.spec import BLOCKS
from .client import Client
from .clock import NORMAL_SPEED, Clock
from .messages import CharacterReport

DIG_TICKS = 6
"""The time between two strokes while the dig key is held."""

Aim = tuple[float, float] | None


class Playtest:
    """Used on the world's thread. Other threads read only `report`."""

    def __init__(
        self, editor: Editor, clock: Clock, before_step: Signal[[]], client: Client, at: tuple[float, float]
    ) -> None:
        self._editor, self._world, self._clock, self._before_step = editor, editor.world, clock, before_step
        self.client, self.is_on = client, False
        self._solids = self._editor.run.motion.colliders
        self._character = Character(*at)
        if not (
            self._world.spec.bounds.contains(*at) and self._character.find_room(self._world, self._solids)
        ):
            raise CenoteError("there is no room for the character here; point at an open space")
        self._aim: Aim = None
        self._digging = self._dig_asked = False
        self._ticks = self._next_dig = 0

    def begin(self) -> None:
        history = self._editor.history
        self._future = history.log.line, history.ahead
        with self._editor.saving(), history.edit("Play-test", client=self.client.name):
            pass
        self._entry = history.head.id
        self._clock_was = self._clock.playing, self._clock.speed
        self._publish()
        self.is_on = True
        self._before_step.connect(self._tick)
        self.client.left.connect(self.leave)
        history.moved.connect(self._follow_history)
        self._world.reloaded.connect(self.leave)
        self._clock.speed = NORMAL_SPEED
        self._clock.play()

    def steer(self, run: int, jump: bool, dive: bool, dig: bool, aim: Aim) -> None:
        self._character.steer(run, jump, dive)
        pressed = dig and not self._digging
        self._digging = dig
        if pressed or not self._dig_asked:
            self._aim = aim
        if pressed:
            self._editor.writable_plane("blocks")
            self._dig_asked = True

    def end(self, keep: bool) -> None:
        history = self._editor.history
        self.leave()
        entry = self._start()
        if not (keep or entry):
            raise CenoteError("the play-test is kept, since the history no longer reaches back to its start")
        with self._editor.saving():
            if entry and not keep:
                history.discard(entry, *self._future)
            else:
                history.keep()

    def _start(self) -> Entry | None:
        return next((entry for entry in self._editor.history.done if entry.id == self._entry), None)

    def _follow_history(self) -> None:
        """Undoing or rewinding past its start ends the test, as there is nothing left to discard."""
        if not self._start():
            self.leave()

    def leave(self) -> None:
        """End it undecided. What it did is a run, so the page offers Reset and Keep."""
        self.is_on = False
        self._before_step.disconnect(self._tick)
        self._editor.history.moved.disconnect(self._follow_history)
        self._world.reloaded.disconnect(self.leave)
        self.client.left.disconnect(self.leave)
        was_playing, self._clock.speed = self._clock_was
        if was_playing:
            self._clock.play()
        else:
            self._clock.stop(None)

    def _tick(self) -> None:
        self._ticks += 1
        if (self._digging or self._dig_asked) and self._ticks >= self._next_dig:
            self._dig()
        self._character.tick(self._world, self._solids)
        self._publish()

    def _dig(self) -> None:
        world = self._world
        self._dig_asked = False
        if not any(layer.id == BLOCKS and layer.locked for layer in world.spec.layers):
            self._next_dig = self._ticks + DIG_TICKS
            with self._editor.run.timeline.meddling():
                dig(world, self._hole())

    def _hole(self) -> Rect:
        return self._character.hole_at(*self._aim) if self._aim else self._character.hole_ahead()

    def _publish(self) -> None:
        body = self._character
        self.report = CharacterReport(
            entry=self._entry,
            tick=self._ticks,
            x=body.x,
            y=body.y,
            vx=body.vx,
            vy=body.vy,
            facing=body.facing,
            grounded=body.grounded,
            width=body.record.width,
            height=body.record.height,
            patch=self._hole() if self._aim or self._digging else None,
            forces=readings(body, self._world),
        )
