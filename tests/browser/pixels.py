"""What a tab shows, as arrays of red, green and blue."""

import base64
import io

import numpy as np
from PIL import Image


def canvas_pixels(tab):
    return _decoded(base64.b64decode(tab.app("app.view.canvas.toDataURL()").partition(",")[2]))


def screen_pixels(tab):
    """The canvas as the browser has put it on the screen."""
    return _decoded(tab.page.locator("#stage").screenshot(caret="initial"))


def _decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
