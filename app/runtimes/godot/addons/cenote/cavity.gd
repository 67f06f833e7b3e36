@tool
extends RefCounted
## Cavity fill, which makes natural pools.

const _WAYS: Array[Vector2i] = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.DOWN]


## The free cells that can be reached by moving left, right or down, but never up. None if there
## are more than [param limit]. [param is_free] takes a cell.
static func gather(start: Vector2i, limit: int, is_free: Callable) -> Array[Vector2i]:
	var found: Dictionary[Vector2i, bool] = {}
	var pending: Array[Vector2i] = [start]
	while not pending.is_empty():
		var cell: Vector2i = pending.pop_back()
		if not found.has(cell) and is_free.call(cell):
			if found.size() >= limit:
				return []
			found[cell] = true
			for way in _WAYS:
				pending.append(cell + way)
	return found.keys()
