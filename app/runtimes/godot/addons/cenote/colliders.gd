@tool
extends RefCounted
## Solid cells, merged into rectangles.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")


## The rectangles that cover a chunk's solid blocks. [param solid] has a 1 at each of their ids.
static func of_blocks(
	cells: PackedInt32Array, solid: PackedByteArray, chunk: Vector2i
) -> Array[Rect2i]:
	var rows := PackedInt64Array()
	for y in 64:
		var row := 0
		var start := y << 6
		for x in 64:
			if solid[cells[start + x]]:
				row |= 1 << x
		rows.append(row)
	return _merge(rows, chunk * 64)


## The rectangles that cover a running chunk's still materials, and its powder that has landed.
static func of_heaps(board: CenoteBoard, chunk: Vector2i) -> Array[Rect2i]:
	var words := PackedInt64Array()
	for i in board.words_of(chunk):
		var solid := board.drops(i) & ~(board.liquid[i] | board.gas[i])
		if solid:
			var soft := 0
			for plane: PackedInt64Array in [board.vacant, board.liquid, board.gas]:
				soft |= CenoteBits.beneath(plane, i)
			solid &= ~CenoteBits.climb(board.powder[i], board.powder[i] & soft)
		words.append(solid)
	# A word is a column, so they are merged lying down and then stood up.
	var found: Array[Rect2i] = []
	for lying in _merge(words, Vector2i.ZERO):
		var place := Vector2i(lying.position.y, 64 - lying.end.x)
		found.append(Rect2i(chunk * 64 + place, Vector2i(lying.size.y, lying.size.x)))
	return found


## Takes each row's runs in turn, and stretches each down as far as it goes. Uses up the rows.
static func _merge(rows: PackedInt64Array, corner: Vector2i) -> Array[Rect2i]:
	var found: Array[Rect2i] = []
	for top in 64:
		var row := rows[top]
		while row != 0:
			var first := row & -row
			var run := row & ~(row + first)  # The carry clears exactly the lowest run.
			row ^= run
			var bottom := top + 1
			while bottom < 64 and rows[bottom] & run == run:
				rows[bottom] ^= run
				bottom += 1
			var left := CenoteBits.index(first)
			var right := 64 if run < 0 else CenoteBits.index(run + first)
			found.append(Rect2i(corner.x + left, corner.y + top, right - left, bottom - top))
	return found
