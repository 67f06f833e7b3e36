"""How edits, steps and news share the server."""

import time

import pytest

from cenote.live import conversation, live_world
from cenote.live.conversation import Conversation
from cenote.live.live_world import LiveWorld
from cenote.live.messages import Dirty
from tests.server import add_world


@pytest.fixture
def live(tmp_path):
    yield (opened := LiveWorld(add_world(tmp_path)))
    opened.close()


@pytest.mark.parametrize(("seconds", "steps"), [(1000, 1), (0, 5)])
def test_waiting_commands_go_before_a_step_but_not_for_ever(live, monkeypatch, seconds, steps):
    monkeypatch.setattr(live_world, "_COMMANDS_FIRST_SECONDS", seconds)
    monkeypatch.setattr(live.clock, "until_step", lambda: 0)
    waiting = live.submit(lambda: [live.submit(lambda: live.world.step) for _ in range(5)]).result()
    assert len({each.result() for each in waiting}) == steps


def test_among_many_tabs_an_ack_does_not_wait_for_its_turn_of_news(live, monkeypatch):
    for name in ("_PAUSE_A_TAB", "_LONGEST_PAUSE"):
        monkeypatch.setattr(conversation, name, 10_000)
    for tab in [Conversation(live, live.join()) for _ in range(3)]:
        for number in (1, 2):
            tab.receive(f'{{"id": {number}, "op": "camera", "view": [0, 0, 50, {50 + number}]}}')
            while not any(
                isinstance(each, dict) and each.get("ack") == number for each in tab.next_messages(60)
            ):
                pass


def test_news_keeps_the_pause_that_a_tab_asks_for(live):
    tab = Conversation(live, live.join())
    tab.receive('{"id": 1, "op": "camera", "view": [0, 0, 50, 50], "pause_ms": 1000}')
    started = time.monotonic()
    assert tab.next_messages(60)
    other = Conversation(live, live.join())
    other.receive('{"op": "paint", "value": 1, "points": [[3, 3]]}')
    while not any(isinstance(each, Dirty) for each in tab.next_messages(60)):
        pass
    assert time.monotonic() - started >= 0.95
