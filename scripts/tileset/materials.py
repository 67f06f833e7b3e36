"""Every built-in block: its colours and its texture or drawings. Their order gives their ids."""

from typing import NamedTuple

from . import textures as t


class Material(NamedTuple):
    name: str
    ramp: str
    """Six colours from outline to highlight, then perhaps six more."""
    texture: t.Texture
    group: str = "Ground"
    family: str = "ground"
    roundness: int = 2
    rough: bool = True
    turf: bool = False


class Decoration(NamedTuple):
    name: str
    ramp: str
    drawings: tuple[str, ...]
    rules: tuple[tuple[str, tuple[str, ...]], ...] = ()


STONE = "1d1f2b 454959 595e6f 696f80 7c8393 a3aab6"
DIRT = "2a1812 553422 6b442b 7d5234 92643f b08050"
SANDSTONE = "40281a 85603a a0784a b28a56 c29c65 dfbd82"
GRANITE = "271a22 573d48 70525b 81616a 967479 b99896"
SLATE = "121a29 2c3b54 3a4c68 465b79 566e8e 7b96b4"
BASALT = "100d14 27222d 332d3a 3e3745 4d4454 6f6272"
ICE = "1f4468 5590bd 70aed6 86c3e4 a8dbf2 e6f9ff"
BRICK = "1f1a22 3b3440 6b6270 7e7583 968d98 b5adb3"
WOOD = "2d1a10 55341c 8a5c30 a06f3a b78649 d6a865"
GREEN = "14321c 235428 33782f 4a9b38 6cbb45 a0dc62"
HOST = "1a1b25 3a3c4a 484b5a 555969 666b7b 8d93a1"


def _ore(name: str, metal: str) -> Material:
    return Material(name, f"{HOST} {metal}", t.ORE, "Ores")


def _built(name: str, ramp: str, texture: t.Texture, family: str) -> Material:
    return Material(name, ramp, texture, "Built", family, roundness=0, rough=False)


SOLIDS = (
    Material("stone", STONE, t.ROCK),
    Material("dirt", DIRT, t.SOIL),
    Material("grass", f"{DIRT} {GREEN}", t.SOIL, turf=True),
    Material("sand", "57401f a98a4c c7a862 d8bc74 e5cd8a f7e8b2", t.SAND),
    Material("clay", "351a18 753f34 8c4e3f 9c5b49 ae6d57 ca8d70", t.CLAY),
    Material("sandstone", SANDSTONE, t.STRATA),
    Material("granite", GRANITE, t.SPECKLED),
    Material("slate", SLATE, t.SHALE),
    Material("basalt", BASALT, t.COLUMNS),
    Material("ice", ICE, t.GLASS, roundness=1, rough=False),
    Material("moss", "0f2a20 215036 2d663e 3a7a45 519552 80bf6a", t.CLUMPS),
    Material("bedrock", "07070b 111119 1c1c27 2a2a38 3a3a4b 54546a", t.RUBBLE, roundness=1),
    Material("obsidian", "0a0614 170f2a 1e1436 2a1c48 46307a 8a68cf", t.GLASS, roundness=1, rough=False),
    _ore("coal ore", "000000 0c0c12 14141c 1e1f29 2e303e 70768c"),
    _ore("copper ore", "000000 3b2420 96482a c66a35 e8914c ffcb93"),
    _ore("iron ore", "000000 352f36 85706c b09a90 d2c0b4 fbf3e8"),
    _ore("gold ore", "000000 453219 b07a1a e0ab27 f8d548 fffbc8"),
    Material("crystal", "1e1040 3d2482 5735ad 7d54d9 ae86f5 ecdcff", t.FACETS, "Ores", roundness=1),
    _built("wood planks", WOOD, t.PLANKS, ""),
    _built("brick", BRICK, t.BRICKS, "brick"),
    _built("mossy brick", f"{BRICK} 0f2a20 215036 2d663e 43854a 68aa58 80bf6a", t.MOSSY_BRICKS, "brick"),
    Material("log", "22130d 42281a 573621 6d462a 855a35 9d7145", t.BARK, "Plants", "tree", 0, rough=False),
    Material("leaves", "0f2c1b 1c4a27 28652e 368036 52a042 86c85a", t.CLUMPS, "Plants", "tree"),
)

_SPIKES = (
    ("?.??#??.?", ("14543321 .154321. .144321. ..1421.. ..1421.. ...41... ...3.... ........",
                   "14432431 .1421431 .1421.41 ..41..3. ..41.... ..3..... ........ ........")),
    ("????#??.?", (".154321. .144321. ..1431.. ..1421.. ..1421.. ...41... ...41... ...3....",)),
    ("?.??#????", ("14543321 14543321 14443221 .154321. .154321. .144321. .154221. .154321.",)),
)  # fmt: skip
_SPIKE_BODY = ".154321. .144321. .154321. .154221. .143321. .154321. .144321. .154321."


def _upturned(drawing: str) -> str:
    return " ".join(reversed(drawing.split()))


DECORATIONS = (
    Decoration(
        "tall grass",
        GREEN,
        (
            "........ ........ ...5.... ...4..5. 5..4..4. .4.3.4.. .3.343.4 .2322323",
            "........ ........ ........ ........ .5....5. .4.5.4.. ..3434.4 3.2232.2",
            "........ .....5.. .5...4.. .4..4... ..4.4..5 ..3.3.4. 4.333.3. 2.23232.",
            "........ ........ ........ ........ ........ ..5...5. 4.4.4.4. .323.232",
        ),
    ),
    Decoration(
        "flower",
        f"{GREEN} c23b4e f2697a ffd45e 5f7fe8 9db8ff fff6e6",
        (
            "........ ...b.... ..bca... ...a.... ...3.4.. .4.33... ..33.... ...2....",
            "........ ........ ....f... ...fcf.. ....f... ..4.3... ...33.4. ....22..",
            "........ ..ee.... .edde... ..dd..e. ..3..ede ..3.4.3. .433..3. ..2..2..",
            "........ ........ ........ .c...b.. cfc.bca. .3...a.. .3.4.3.. .22.22..",
        ),
    ),
    Decoration(
        "mushroom",
        "3a1420 8c2634 c93f42 ee6a55 c9b79a f6ecd6 12384a 1b6f86 2aa7b8 5fe0dc a7c9c8 e0fffa",
        (
            "........ ........ ..3332.. .353252. 23222221 .114411. ...54... ...54...",
            "........ ..ddc... .dfdcc.. dccfccb. .bbebb.. ...e..dc ...f.dcb ..fe..e.",
            "........ ........ ........ .....32. .32.3521 3521.11. .5...5.. .4...4..",
        ),
    ),
    Decoration(
        "vine",
        GREEN,
        (
            "...2.... ...243.. ....23.. ..4.2... .4332... ..32.... ...2.4.. ...232..",
            "...2.... .432.... .32.2... ....2.4. ....2343 ...2.32. ...2.... ...2....",
        ),
        (("????#??.?", ("...2.... ...243.. ..4232.. .432.... ...3.... ...45... ....4... ........",)),),
    ),
    Decoration("stalactite", STONE, (_SPIKE_BODY,), _SPIKES),
    Decoration(
        "stalagmite",
        STONE,
        (_upturned(_SPIKE_BODY),),
        tuple((p[6:] + p[3:6] + p[:3], tuple(map(_upturned, drawings))) for p, drawings in _SPIKES),
    ),
    Decoration(
        "torch",
        f"{WOOD} ff9a3c22 ff9a3c55 e8501e ff9a2e ffd75a fffbe0",
        ("..abca.. .abcdba. .bcedcb. .bdfedb. .abedba. ..a41a.. ...42... ...31...",),
    ),
)

WALLS = tuple(
    Material(f"{name} wall", ramp, texture, "Walls", "wall", roundness=2 * rough, rough=rough)
    for name, ramp, texture, rough in (
        ("stone", STONE, t.ROCK, True),
        ("dirt", DIRT, t.SOIL, True),
        ("sandstone", SANDSTONE, t.STRATA, True),
        ("granite", GRANITE, t.SPECKLED, True),
        ("slate", SLATE, t.SHALE, True),
        ("basalt", BASALT, t.COLUMNS, True),
        ("ice", ICE, t.GLASS, True),
        ("brick", BRICK, t.BRICKS, False),
        ("wood", WOOD, t.PLANKS, False),
    )
)
