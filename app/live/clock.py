"""When a playing world takes its next step, and when it is next saved."""

import time

NORMAL_SPEED = 50
SAVE_SECONDS = 2.0
_MAX_BACKLOG_SECONDS = 0.1


class Clock:
    def __init__(self) -> None:
        self.playing = False
        self.speed: float = NORMAL_SPEED
        """Steps a second."""
        self.stopped_because: str | None = None
        self._due = 0.0
        self._saved_at = 0.0
        self._usual_step = 0.0

    def play(self) -> None:
        self.playing, self.stopped_because = True, None
        self._due = self._saved_at = time.monotonic()

    def stop(self, reason: str | None) -> None:
        self.playing, self.stopped_because = False, reason

    def until_step(self) -> float | None:
        """Seconds until a step is due, or None while paused."""
        return max(0.0, self._due - time.monotonic()) if self.playing else None

    def stepped(self, took: float) -> None:
        now = time.monotonic()
        self._due = max(self._due + 1 / self.speed, now - _MAX_BACKLOG_SECONDS)
        self._usual_step += (took - self._usual_step) / 8
        if self._usual_step > 1 / NORMAL_SPEED:
            # A world that is always too slow leaves time to serve tiles. One slow step is made up for.
            self._due = max(self._due, now + took / 2)

    def should_save(self) -> bool:
        if time.monotonic() - self._saved_at < SAVE_SECONDS:
            return False
        self._saved_at = time.monotonic()
        return True
