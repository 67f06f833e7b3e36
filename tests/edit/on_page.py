"""What the browser tests of the tools share."""

import numpy as np

from tests.helpers import grid


def holds(tab, x, y, text, layer="blocks"):
    """The layer holds this at (x, y), and nothing else."""
    expected, cells = np.zeros((200, 200), int), grid(text)
    expected[y : y + cells.shape[0], x : x + cells.shape[1]] = cells
    assert np.argwhere(tab.stored(layer) != expected).tolist() == []


def edits(tab):
    return tab.app("app.history.value.done.map((entry) => entry.label)")


def holding_key(tab, key, *cells):
    tab.page.keyboard.down(key)
    tab.drag(*cells)
    tab.page.keyboard.up(key)


def colour_at(tab, x, y):
    """Of the canvas, in the middle of a cell."""
    tab.settle()
    return tab.app(f"""{{
        const {{ canvas }} = app.view, box = canvas.getBoundingClientRect();
        const [left, top] = app.view.cellToClient({x + 0.5}, {y + 0.5});
        return [...canvas.getContext("2d").getImageData(left - box.left, top - box.top, 1, 1).data];
    }}""")
