@tool
extends RefCounted
## Reactions and fades. All that will change is found before any does.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")
const CenoteCoins := preload("coins.gd")
const CenoteTables := preload("tables.gd")


## Returns the cells whose block has changed, each as (x, y, block).
static func change(board: CenoteBoard) -> Array[Vector3i]:
	var found: Array[PackedInt64Array] = []
	for subject in board.tables.changes:
		if board.present.has(subject):
			_find_changes(board, subject, found)
	var new_blocks: Array[Vector3i] = []
	for each in found:
		var i := each[0]
		var result := each[3]
		board.put(i, each[1], result)
		board.stir(i)
		if each[2] < 0 or result < 0:
			for cell in board.places(i, each[1]):
				new_blocks.append(Vector3i(cell.x, cell.y, maxi(-result, 0)))
	return new_blocks


## Adds a (word, cells, subject, result) to [param found] for each change that takes place.
static func _find_changes(board: CenoteBoard, subject: int, found: Array[PackedInt64Array]) -> void:
	var changes: Array[CenoteTables.CenoteChange] = []
	for each: CenoteTables.CenoteChange in board.tables.changes[subject]:
		if each.cause == 0 or board.present.has(each.cause):
			changes.append(each)
	if changes.is_empty():
		return
	var holders := board.holders(subject)
	for i in board.awake:
		var cells := board.cells_of(i, subject) if holders[i] else 0
		if cells == 0:
			continue
		for each in changes:
			var fitting := _touching(board, i, cells, each) if each.cause else cells
			if fitting:
				board.wake(i)
				var first := CenoteCoins.PER_STEP * board.step + 16 * (each.number + 1)
				var taken := CenoteCoins.roll(board.origins[i], first, each.chance, fitting)
				if taken:
					cells ^= taken
					found.append(PackedInt64Array([i, taken, subject, each.result]))


static func _touching(board: CenoteBoard, i: int, cells: int, by: CenoteTables.CenoteChange) -> int:
	var own := board.cells_of(i, by.cause)
	var near := own << 1 | own >> 1 & CenoteBits.BELOW_TOP
	if cells < 0:
		near |= board.cells_of(i - 1, by.cause) << 63
	if cells & 1:
		near |= board.cells_of(i + 1, by.cause) >> 63 & 1
	if by.is_sideways:
		near |= board.cells_of(i - board.stride, by.cause)
		near |= board.cells_of(i + board.stride, by.cause)
	return cells & near
