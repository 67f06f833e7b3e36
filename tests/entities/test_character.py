import pytest

from cenote.entities.character import BUFFER_TICKS, COYOTE_TICKS, REACH, RUN_SPEED, Character
from cenote.entities.colliders import Colliders
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS

FLOOR = 100


class Player:
    """A character standing on a floor that ends at column 150."""

    def __init__(self, world, x=50):
        world.write(BLOCKS, Rect(0, FLOOR, 150, 20), 1)
        self.world, self.solids = world, Colliders(world)
        self.body = Character(x, FLOOR - 2)
        self.hold(20)

    @property
    def feet(self):
        """How far above the floor they are."""
        return FLOOR - self.body.y - self.body.half_height

    def hold(self, ticks, run=0, jump=False, dive=False):
        """Returns the greatest height reached."""
        self.body.steer(run, jump, dive)
        heights = [self.feet]
        for _ in range(ticks):
            self.body.tick(self.world, self.solids)
            heights.append(self.feet)
        return max(heights)


@pytest.fixture
def player(make_world):
    return Player(make_world())


def test_it_speeds_up_runs_over_a_chunk_border_and_stops(player):
    player.hold(1, run=1)
    assert 0 < player.body.vx < RUN_SPEED / 2
    player.hold(9, run=1)
    start = player.body.x
    assert player.hold(100, run=1) == 0
    assert player.body.x - start == pytest.approx(2 * RUN_SPEED)
    player.hold(10)
    assert player.body.vx == 0


def test_a_held_jump_is_higher_and_does_not_repeat(player):
    assert 6 < player.hold(60, jump=True) < 7.5
    assert player.hold(30, jump=True) == 0
    player.hold(1)
    player.hold(0, jump=True)
    assert 1.5 < player.hold(60) < 3


@pytest.mark.parametrize(("late", "jumps"), [(COYOTE_TICKS - 1, True), (COYOTE_TICKS, False)])
def test_coyote_time(player, late, jumps):
    while player.body.grounded:
        player.hold(1, run=1)
    player.hold(late - 1, run=1)
    player.hold(1, run=1)
    assert (player.hold(30, run=1, jump=True) > 4) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(BUFFER_TICKS - 1, True), (BUFFER_TICKS + 1, False)])
def test_a_jump_pressed_just_before_landing_counts(player, early, jumps):
    def drop():
        player.body = Character(50, FLOOR - 20)

    drop()
    fall = 0
    while not player.body.grounded:
        player.hold(1)
        fall += 1
    drop()
    player.hold(fall - early)
    player.hold(early + 10, jump=True)
    assert (player.feet > 3) == jumps


def test_it_steps_up_one_cell_but_not_two(player):
    player.world.write(BLOCKS, Rect(64, FLOOR - 1, 20, 1), 1)
    player.world.write(BLOCKS, Rect(70, FLOOR - 3, 20, 2), 1)
    player.hold(150, run=1)
    assert (player.feet, player.body.x) == (1, 70 - player.body.half_width)


def test_its_head_slips_past_a_corner(player):
    player.world.write(BLOCKS, Rect(40, FLOOR - 5, 10, 1), 1)
    assert player.hold(60, jump=True) == 1.25
    player.body.x = 50.5
    player.hold(1)
    assert player.hold(60, jump=True) > 6


@pytest.mark.parametrize("liquid", range(1, 7))
def test_it_dives_swims_up_and_leaps_out_of_any_liquid(player, liquid):
    player.world.write(BLOCKS, Rect(40, FLOOR, 20, 10), 0)
    player.world.write(LIQUIDS, Rect(40, FLOOR + 2, 20, 8), liquid)
    player.hold(300, dive=True)
    assert player.feet == -10
    player.hold(250, run=1, jump=True)
    player.hold(50)
    assert player.feet == 0 and player.body.x > 60


def test_it_digs_no_further_than_its_reach(player):
    assert player.body.hole_at(53.5, 101.5) == (52, 100, 3, 3)
    assert player.body.hole_at(500, player.body.y).x == 50 + REACH - 1


@pytest.mark.parametrize("keys", [{"run": 1}, {"run": -1}, {"dive": True}])
def test_digging_ahead_makes_a_tunnel_that_it_fits(player, keys):
    player.world.write(BLOCKS, Rect(0, 0, 150, FLOOR), 1)
    player.world.write(BLOCKS, Rect(49, FLOOR - 3, 2, 3), 0)
    x, y = player.body.x, player.body.y
    for _ in range(20):
        player.hold(6, **keys)
        player.world.write(BLOCKS, player.body.hole_ahead(), 0)
    moved = player.body.x - x, player.body.y - y
    assert moved[1] > 10 if "dive" in keys else moved[0] * keys["run"] > 10 and moved[1] == 0
