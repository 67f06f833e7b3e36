"""The level's backdrops. Each repeats across without a seam."""

import math
import random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageOps

WIDTH, HEIGHT = 768, 576
HEADROOM = 200
"""The sky begins this far above the world, since parallax moves it down."""
DUSK = ("#3a3470", "#5c4688", "#8c5a98", "#c4709a", "#ee9090", "#ffb88c", "#ffdca0")


def sky() -> Image.Image:
    """Bands of colour, dithered into each other."""
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    threshold = np.array([[0.2, 0.6], [0.8, 0.4]])[rows % 2, columns % 2]
    bands = ((rows - 40) / 36 + (threshold - 0.5) * 0.4).astype(int).clip(0, len(DUSK) - 1)
    picture = Image.fromarray(np.array([ImageColor.getrgb(colour) for colour in DUSK], np.uint8)[bands])
    pen, rng = ImageDraw.Draw(picture), random.Random(1)
    pen.point([(rng.randrange(WIDTH), rng.randrange(140)) for _ in range(90)], "#e8d8f0")
    pen.ellipse((384, 164, 456, 236), "#ffe4b0")
    pen.ellipse((390, 170, 450, 230), "#fff6d8")
    for _ in range(12):
        x, y, length = rng.randrange(WIDTH - 130), rng.randrange(110, 210), rng.randrange(50, 110)
        pen.rounded_rectangle((x, y, x + length, y + 4), 2, "#ffc4b0")
        pen.rounded_rectangle((x + 14, y - 4, x + length * 0.7, y + 1), 2, "#f4a4a8")
    return ImageOps.expand(picture, (0, HEADROOM, 0, 0), DUSK[0])


def mountains() -> Image.Image:
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    for level, colour, phase in ((256, "#d08c9c", 0.6), (282, "#a06c94", 2.0)):
        for x in range(WIDTH):
            peaks = sum(
                abs(math.sin(math.pi * x * count / WIDTH + phase * count)) / count for count in (3, 7, 19)
            )
            pen.line((x, level - 50 + 95 * peaks, x, HEIGHT), colour)
    for step in range(7):
        pen.rectangle((150 - 8 * step, 226 + 9 * step, 172 + 8 * step, 300), "#a06c94")
    pen.rectangle((158, 230, 163, 235), "#ffdca0")
    return picture


def jungle() -> Image.Image:
    """It is grey, so that the layer's tint alone colours it."""
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    pen, rng = ImageDraw.Draw(picture), random.Random(3)
    for level, grey in ((290, "#ffffff"), (322, "#b8b8c4")):
        pen.rectangle((0, level + 8, WIDTH, HEIGHT), grey)
        for x in range(0, WIDTH, 6):
            radius, rise = (
                rng.randint(6, 13),
                8 * math.sin(math.tau * 3 * x / WIDTH + level) + rng.randint(0, 8),
            )
            for copy in (x - WIDTH, x, x + WIDTH):
                pen.ellipse((copy - radius, level - rise - radius, copy + radius, level + 20), grey)
                if x % 138 == level // 6 * 12 % 138:
                    _palm(pen, copy, level - 34 - radius, grey)
    return picture


def _palm(pen: ImageDraw.ImageDraw, x: int, y: int, colour: str) -> None:
    pen.line([(x - 5, y + 50), (x - 3, y + 20), (x, y)], colour, 3)
    for across, lift in ((-1, 0.3), (-0.9, 0.9), (-0.4, 1.3), (0.5, 1.3), (0.9, 0.8), (1, 0.2)):
        pen.line([(x + across * far, y - lift * far + far * far / 22) for far in range(0, 20, 2)], colour, 2)
