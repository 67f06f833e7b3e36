"""The chunks around a camera."""

from cenote.live.window import follow
from cenote.world.grid import Rect


def view_at(x, y, width=160, height=90):
    return Rect(x - width // 2, y - height // 2, width, height)


def test_the_active_area_is_five_chunks_square():
    assert follow(None, view_at(660, 660), "view").active == Rect(8, 8, 5, 5)


def test_wobbling_on_a_chunk_border_keeps_the_window():
    first = window = follow(None, view_at(638, 660), "view")
    for x in (642, 636, 650, 630):
        window = follow(window, view_at(x, 660), "view")
        assert window is first
    assert follow(window, view_at(670, 660), "view").active == Rect(8, 8, 5, 5)


def test_a_wide_view_widens_the_window_unless_it_is_the_games():
    wide = view_at(660, 660, 1000, 100)
    window = follow(None, wide, "view")
    assert window.active.clip(wide.chunks()) == wide.chunks()
    assert follow(window, wide, "game").active == Rect(8, 8, 5, 5)
    assert follow(window, wide, "world").active is None
    assert follow(window, view_at(660, 660), "view").active == Rect(8, 8, 5, 5)
