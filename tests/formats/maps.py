"""Small files of other editors, written here as those editors write them."""

import base64
import gzip
import json
import struct
import zipfile
import zlib

import numpy as np
import zstandard
from PIL import Image

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 0x8000_0000, 0x4000_0000, 0x2000_0000
ENCODINGS = ["xml", "csv", "base64", "zlib", "gzip", "zstd"]
TILESET = """<tileset firstgid="1" name="rock" tilewidth="8" tileheight="8">
<image source="rock.png" width="32" height="16"/></tileset>"""
_PACKERS = {
    "base64": bytes,
    "zlib": zlib.compress,
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "zstd": zstandard.compress,
}


def write(path, content):
    """Bytes as they are, text as UTF-8, and anything else as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return path


def noise(path, width=32, height=16, holes=0.15):
    """An image in which no two tiles, and no two flips of a tile, are alike."""
    random = np.random.default_rng(zlib.crc32(path.name.encode()))
    image = random.integers(0, 256, (height, width, 4), np.uint8)
    image[..., 3] = np.where(random.random((height, width)) < holes, 0, 255)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(image).save(path)
    return image


def encoded(gids, encoding):
    gids = np.asarray(gids, "<u4")
    if encoding == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids.ravel())
    if encoding == "csv":
        return ",\n".join(",".join(map(str, row)) for row in gids)
    return base64.b64encode(_PACKERS[encoding](gids.tobytes())).decode()


def data_tag(encoding):
    known = {"xml": "<data>", "csv": '<data encoding="csv">', "base64": '<data encoding="base64">'}
    return known.get(encoding, f'<data encoding="base64" compression="{encoding}">')


def layer(name, gids, encoding="csv", attributes=""):
    height, width = np.shape(gids)
    data = f"{data_tag(encoding)}\n{encoded(gids, encoding)}\n</data>"
    return f'<layer name="{name}" width="{width}" height="{height}" {attributes}>{data}</layer>'


def chunked_layer(name, chunks, encoding="csv"):
    """`chunks` maps a position to its 16 x 16 gids."""
    parts = (
        f'<chunk x="{x}" y="{y}" width="16" height="16">{encoded(gids, encoding)}</chunk>'
        for (x, y), gids in chunks.items()
    )
    return f'<layer name="{name}" width="3" height="2">{data_tag(encoding)}{"".join(parts)}</data></layer>'


def tmx(folder, *parts, tilesets=TILESET, name="map.tmx", prologue="", **attributes):
    """By default 3 x 2 cells of 8 px, with the eight tiles of rock.png."""
    noise(folder / "rock.png")
    size = {"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8}
    head = " ".join(f'{k}="{v}"' for k, v in ({"orientation": "orthogonal"} | size | attributes).items())
    body = "\n".join((f'<map version="1.8" {head}>', tilesets, *parts, "</map>"))
    return write(folder / name, f'<?xml version="1.0" encoding="UTF-8"?>\n{prologue}{body}\n')


def ldtk_project(folder):
    """Two levels of 3 x 2 cells, the second up and to the left of the first. Save it with `write`."""
    noise(folder / "rock.png")
    values = [{"value": 1, "identifier": "dirt", "color": "#804020"}, {"value": 4, "color": "#2040ff"}]
    layers = [
        {"uid": 1, "identifier": "Things", "__type": "Entities", "gridSize": 8},
        {"uid": 2, "identifier": "Ground", "__type": "IntGrid", "gridSize": 8, "intGridValues": values},
        {"uid": 3, "identifier": "Zones", "__type": "IntGrid", "gridSize": 8, "intGridValues": values},
        {"uid": 4, "identifier": "Decor", "__type": "Tiles", "gridSize": 8, "tilesetDefUid": 9},
    ]
    fields = [
        {"__identifier": "name", "__value": "Ada"},
        {"__identifier": "to", "__value": {"cx": 2, "cy": 0}},
    ]
    hero = {"__identifier": "Hero", "px": [4, 16], "__pivot": [0.5, 1], "width": 8, "height": 16}
    # A plain tile, a flipped one, a stack of two, and one that lies across cells.
    tiles = [
        {"px": [0, 0], "src": [8, 0], "f": 0},
        {"px": [8, 0], "src": [8, 0], "f": 1},
        {"px": [16, 0], "src": [0, 8], "f": 2},
        {"px": [16, 0], "src": [24, 8], "f": 3, "a": 0.5},
        {"px": [3, 8], "src": [16, 0], "f": 0},
    ]

    def level(name, x, y):
        contents = [
            {"entityInstances": [hero | {"iid": name, "fieldInstances": fields}]},
            {"intGridCsv": [0, 0, 0, 1, 4, 1]},
            {"intGridCsv": [4, 0, 0, 0, 0, 0]},
            {"gridTiles": tiles, "__tilesetDefUid": 9},
        ]
        grid = {"__cWid": 3, "__cHei": 2, "__gridSize": 8, "__opacity": 1, "visible": True}
        instances = [grid | {"layerDefUid": uid} | content for uid, content in enumerate(contents, 1)]
        return {
            "identifier": name,
            "worldX": x,
            "worldY": y,
            "pxWid": 24,
            "pxHei": 16,
            "layerInstances": instances,
        }

    tileset = {"uid": 9, "identifier": "Rock", "relPath": "rock.png", "tileGridSize": 8}
    return {
        "jsonVersion": "1.5.3",
        "worldLayout": "Free",
        "defs": {"layers": layers, "tilesets": [tileset]},
        "levels": [level("East", 0, 0), level("West", -32, -8)],
    }


def aseprite(size, layers):
    """An RGBA file from (flags, blend mode, x, y, pixels) for each layer, bottom first. Flag 1 is visible."""
    chunks = [(0x2004, struct.pack("<HHH4xHB5x", flags, 0, 0, blend, 255)) for flags, blend, *_ in layers]
    for place, (_, _, x, y, pixels) in enumerate(layers):
        head = struct.pack("<HhhBH7xHH", place, x, y, 255, 2, *pixels.shape[1::-1])
        chunks.append((0x2005, head + zlib.compress(pixels.tobytes())))
    body = b"".join(struct.pack("<IH", len(data) + 6, kind) + data for kind, data in chunks)
    frame = struct.pack("<IHH8x", len(body) + 16, 0xF1FA, len(chunks)) + body
    return struct.pack("<IHHHHHI110x", len(frame) + 128, 0xA5E0, 1, *size, 32, 1) + frame
