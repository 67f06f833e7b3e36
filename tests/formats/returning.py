"""What the real Tiled reads from a map, in a form that does not depend on where the map lies."""

import json
import posixpath

from tests.formats.export_scene import run

_PATHS = ("image", "source", "template")


def read_by_tiled(path, folder, *options):
    """Files count by their names. Cells come as lists, in the chunks that Tiled itself makes."""
    out = folder / "read-by-tiled.json"
    run("tiled", "--embed-tilesets", *options, "--export-map", "json", path, out)
    return json.loads(out.read_bytes(), object_hook=_tidied)


def _tidied(fields):
    keys = [*_PATHS, "value"] if fields.get("type") == "file" else _PATHS
    return fields | {key: posixpath.basename(fields[key]) for key in keys if isinstance(fields.get(key), str)}


def layers_of(tiled_map):
    """By name, groups and their members alike."""
    found = {}
    for layer in tiled_map.get("layers", ()):
        found |= {layer["name"]: layer} | layers_of(layer)
    return found


def objects_of(tiled_map):
    return {each["id"]: each for layer in layers_of(tiled_map).values() for each in layer.get("objects", ())}


def properties_of(thing):
    return {each["name"]: (each["type"], each["value"]) for each in thing.get("properties", ())}


def differences(one, other, path=""):
    """Where two JSON values differ, and how."""
    if isinstance(one, dict) and isinstance(other, dict):
        return [d for key in one | other for d in differences(one.get(key), other.get(key), f"{path}.{key}")]
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return [d for n, item in enumerate(one) for d in differences(item, other[n], f"{path}[{n}]")]
    return [] if one == other else [f"{path}: {one!r:.200} is not {other!r:.200}"]
