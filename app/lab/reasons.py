"""The kernel's reasons, as sentences."""

from ..liquids.kernel.journal import Choice, Reason, Why
from ..liquids.rules import CERTAIN, Change
from ..world.liquid_table import Matter
from ..world.spec import Spec

_SENTENCES = {
    Why.FELL: "fell: there was a free cell under it or its stack",
    Why.POWDER_SANK: "sank: it is powder, and the liquid beneath it was lighter",
    Why.LIFTED_BY_POWDER: "lifted: powder took its place",
    Why.GAS_ROSE: "rose: it is gas, and nothing firm was above it",
    Why.LOWERED_BY_GAS: "lowered: gas rose through it",
    Why.SORTED_DOWN: "sank: the liquid beneath it was lighter",
    Why.SORTED_UP: "rose: the liquid above it was heavier",
    Why.DRAINED: "drained: it is in the drain at the bottom of the world",
    Why.GIVEN: "appeared: a spring filled this cell",
    Why.TAKEN: "taken: it is in a sink",
    Why.CHANGED: "{verb}: {change}",
    Why.SLID: "slid down the heap: {choice}",
    Why.DRIFTED: "drifted: {choice}",
    Why.MADE_WAY_FOR_GAS: "pushed aside: gas drifted into its place",
    Why.SPREAD: "{choice}",
    Why.LAYER_PRESSED: "pressed under a lighter liquid: its layer was higher here",
    Why.LAYER_LIFTED: "lifted: a heavier liquid levelled out beneath it",
    Why.FLOWED: "flowed to a lower place: its body of liquid was higher here",
    Why.TOOK_OUTLET: "took the place of another liquid, which it pushed to a lower place",
    Why.HELD: "waits: it, or the drop in its way, is viscous and does not move in this step",
    Why.NOT_LIVELY: "waits: it makes this move in half of all steps, and the coin said not now",
    Why.ROLL_FAILED: "not this time: {change}",
    Why.LOST_CONTEST: "{choice}, but it lost the coin to another drop",
    Why.JUST_MOVED: "waits: it has just moved down, and goes to a side only once it has landed",
    Why.ABOUT_TO_FALL: "waits: nothing bears it, so it will go down and not to a side",
    Why.FALLING: "waits: it is falling, or is about to",
    Why.HEAPED: "at rest: it is powder, and can slide down neither side",
    Why.GAS_ENCLOSED: "blocked: it is gas, with neither air nor liquid on either side",
    Why.ENCLOSED: "blocked: nothing is free beneath it or on either side",
    Why.SUBMERGED: "blocked: it is under more liquid, and only the surface moves",
    Why.OTHERS_FLOW_FIRST: "waits: other drops of its body of liquid flow first",
    Why.NOTHING_LOWER: "at rest: no free cell next to its body of liquid is lower",
    Why.STILL: "at rest: it is a still material, which never moves",
    Why.NO_DROP: "no liquid was here",
    Why.OUTSIDE_WORLD: "outside the world",
    Why.OUTSIDE_WINDOW: "frozen: outside the window",
    Why.DAMAGED: "frozen: the chunk is damaged",
    Why.ASLEEP: "blocked: nothing in this chunk can move, so it sleeps",
}


def sentence(reason: Reason, spec: Spec) -> str:
    """`spec` is the one with which the step was taken."""
    why, choice, change = reason
    return _SENTENCES[why].format(
        choice=choice and _chosen(choice, has_won=why is not Why.LOST_CONTEST),
        change=change and _described(change, spec),
        verb="reacted" if change and change.cause else "faded",
    )


def _chosen(choice: Choice, *, has_won: bool) -> str:
    side = "left" if choice.dx < 0 else "right"
    how = f"both sides free, the coin chose {side}" if choice.had_both else f"only the {side} side was free"
    return f"{how}; won the coin against another drop" if choice.was_contested and has_won else how


def _described(change: Change, spec: Spec) -> str:
    words = [_name(change.subject, spec)]
    if change.cause:
        words += ["next to" if change.sideways else "directly above or below", _name(change.cause, spec)]
    words.append(f"becomes {_name(change.result, spec)}" if any(change.result) else "vanishes")
    if change.chance < CERTAIN:
        words.append(f"with a chance of {change.chance / CERTAIN:.2g} a step")
    return " ".join(words)


def _name(matter: Matter, spec: Spec) -> str:
    return spec.block(matter.block).name if matter.block else spec.liquid(matter.liquid).name
