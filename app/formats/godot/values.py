"""Values as a scene file writes them."""

import json

import msgspec


def value_of(value: object) -> str:
    """Godot reads JSON's strings, numbers, arrays and objects as its own."""
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
