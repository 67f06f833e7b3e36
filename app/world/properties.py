"""The maker's own values on a block or an entity: any JSON object, within limits."""

from typing import Any

import msgspec

from ..errors import CenoteError

MAX_PROPERTY_BYTES = 64 * 2**10
MAX_PROPERTY_DEPTH = 32


def check_properties(properties: dict[str, Any], owner: str) -> None:
    level: list[Any] = [properties]
    for _ in range(MAX_PROPERTY_DEPTH):
        nests = [value for value in level if isinstance(value, dict | list)]
        level = [item for nest in nests for item in (nest.values() if isinstance(nest, dict) else nest)]
    if any(isinstance(value, dict | list) for value in level):
        raise CenoteError(f"properties are nested at most {MAX_PROPERTY_DEPTH} deep")
    if len(msgspec.json.encode(properties)) > MAX_PROPERTY_BYTES:
        raise CenoteError(f"{owner}'s properties are at most {MAX_PROPERTY_BYTES // 2**10} KB")
