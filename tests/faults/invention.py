"""Invents commands from the types of their fields: mostly sensible, sometimes extreme, sometimes wrong."""

import base64
import io
import json
import random

import numpy as np
from msgspec import inspect as types
from PIL import Image

from cenote.discover import modules_of
from cenote.edit.command import commands

modules_of("cenote.live.commands")
COMMANDS = {op: types.type_info(kind) for op, kind in sorted(commands().items())}

NAMES = ["one", "two", "洞窟"]
LAYERS = ["blocks", "blocks", "liquids", "walls", "one"]
WORDS = {
    "layer": LAYERS,
    "layers": LAYERS,
    "kind": ["crate", "creature", "spawn", "door"],
    "colour": ["#123abc"],
    "background": ["#000000"],
    "pattern": ["????#????", "?.?###?#?"],
    "topics": ["chunks", "colliders", "entities", "lab", "ledger", "snapshots"],
}
SMALL = {
    "value",
    "liquid",
    "touching",
    "gives_liquid",
    "gives_block",
    "block",
    "sheet",
    "only",
    "old",
}
ALTERNATIVES = {"box", "wand", "like", "holding", "clip", "stamp", "old", "at", "gives_liquid", "gives_block"}
"""Optional fields of which a sensible command has just one."""
ODD_TEXTS = ["", " ", "\0", "a\nb", "../..", "'; --", "{0}%s", "ß" * 120, "x" * 5000, "\u202e", "BLOCKS", "1"]
ODD_NUMBERS = [0, -1, 63, 64, 255, 256, 65_535, 65_536, 2**31, -(2**31), 2**63, 10**30]
WRONG = [None, True, -1, 0.5, 1e308, "", "\ud800", [], [[]], {}, {"": {}}, float("nan"), 10**400]
MAX_LISTS = 4
"""One inside another. A record's fields may be records, without end."""


def _sheet():
    png = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (24, 24, 4), np.uint8)).save(png, "PNG")
    return png.getvalue()


class Inventor:
    def __init__(self, seed, side):
        self.side = side
        """The world's, which positions and sizes should often span."""
        self.random = random.Random(seed)
        self.blobs = {
            "files": _sheet(),
            "image": _sheet(),
            "data": _sheet(),
            "cells": bytes(5040),
            "clip": b"none yet",
            "toml": b"bands = [{ top = 0, block = 1 }]",
        }
        self._entity = 1
        self._oddness = self._fullness = 0.0

    def command(self, op):
        self._oddness = self.random.choice([0, 0, 0.1, 0.4])
        self._fullness = self.random.choice([0, 0.15, 0.4])
        return self._value(COMMANDS[op], op)

    def garbled(self, text):
        """A message that is cut short, has a piece missing, or is no command."""
        start, end = sorted(self.random.choices(range(len(text)), k=2))
        others = ["[" * 100_000, json.dumps(self.random.choice(WRONG)), '{"op": ["undo"]}', '{"id": {}}']
        return self.random.choice([text[:end], text[1:start] + text[end:], *others])

    def learn(self, ack):
        """Takes up what a command has made, for later ones to use."""
        if isinstance(ack.get("entity"), int):
            self._entity = ack["entity"]
        if "clip" in ack:
            self.blobs["clip"] = base64.b64decode(ack["clip"])

    def _value(self, kind, name, depth=0):
        pick, is_odd = self.random.choice, self.random.random() < self._oddness
        match kind:
            case types.StructType():
                given = [
                    field for field in kind.fields if field.required or self.random.random() < self._fullness
                ]
                alternatives = [
                    field for field in kind.fields if field.name in ALTERNATIVES and not field.required
                ]
                if alternatives and not is_odd:
                    given = [field for field in given if field not in alternatives] + [pick(alternatives)]
                return {field.name: self._value(field.type, field.name, depth) for field in given}
            case _ if is_odd and self.random.random() < 0.1:
                return pick(WRONG)
            case types.UnionType():
                return self._value(pick(kind.types) if is_odd else kind.types[0], name, depth)
            case types.TupleType():
                return [self._value(item, name, depth) for item in kind.item_types]
            case types.CollectionType():
                count = pick([0, 1, 40]) if is_odd else self.random.randint(1, 3)
                return [
                    self._value(kind.item_type, name, depth + 1) for _ in range(count * (depth < MAX_LISTS))
                ]
            case types.DictType():
                return {pick(ODD_TEXTS) if is_odd else "art.png": self._value(kind.value_type, name, depth)}
            case types.IntType() | types.FloatType():
                return self._number(kind, name, is_odd)
            case types.StrType():
                return pick(ODD_TEXTS if is_odd else WORDS.get(name, NAMES))
            case types.BytesType():
                blob = bytearray(self.blobs[name])
                if is_odd:
                    blob[self.random.randrange(len(blob))] ^= 0x55
                return base64.b64encode(blob).decode()
            case types.LiteralType():
                return pick(kind.values)
            case types.BoolType():
                return pick([True, False])
            case types.NoneType():
                return None
            case types.AnyType():
                return pick([1, "text", [1.5, None], {"deep": {"er": True}}])
        raise NotImplementedError(f"teach the inventor to make a {kind}")

    def _number(self, kind, name, is_odd):
        limits = [limit for limit in (kind.ge, kind.gt, kind.le, kind.lt) if limit is not None]
        tiny = [5e-324] if isinstance(kind, types.FloatType) else []
        if is_odd:
            return self.random.choice(limits * 8 + tiny * 4 + ODD_NUMBERS)
        if name == "entity":
            return self._entity
        low = max(kind.ge or kind.gt or 0, 1 if name in SMALL else 0)
        usual = 6 if name in SMALL else self.random.choice([4, min(150, self.side), self.side])
        high = max(low, min(kind.le or usual, usual))
        return self.random.uniform(low, high) if tiny else self.random.randint(low, high)
