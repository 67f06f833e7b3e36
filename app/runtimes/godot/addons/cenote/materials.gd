@tool
extends RefCounted
## The rules of powder, gas and springs.
##
## Each finds all that it will do before it does any. A drop that could act, but for a coin, keeps
## its word awake.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")
const CenoteCoins := preload("coins.gd")
const CenoteSides := preload("sides.gd")
const CenoteTables := preload("tables.gd")


## Powder swaps with a lighter liquid beneath it.
static func sink(board: CenoteBoard) -> void:
	var sinking: Dictionary[int, int] = {}
	for i in board.awake:
		if board.powder[i]:
			var cells := board.powder[i] & CenoteBits.beneath(board.liquid, i)
			cells = cells & board.heavier(i, i) if cells else 0
			if cells:
				board.wake(i)
				sinking[i] = cells & ~board.marks[i] & _lively(board, i)
	for i in sinking:
		board.mark_beneath(i, board.swap_down(i, i, sinking[i]))


## Gas swaps with what is above it. The swap is made from the upper cell.
static func rise(board: CenoteBoard) -> void:
	var yielding: Dictionary[int, int] = {}
	var gas := board.gas
	for i in board.awake:
		if gas[i] or gas[i + 1] < 0:
			var heavy := (board.liquid[i] | board.powder[i]) & ~board.marks[i]
			var cells := (board.vacant[i] | heavy) & CenoteBits.beneath(gas, i)
			if cells:
				board.wake(i)
				yielding[i] = cells
	for i in yielding:
		var drops := ~board.vacant[i]
		board.mark_beneath(i, board.swap_down(i, i, yielding[i]) & drops)


## Powder that cannot go down goes down a diagonal.
static func slide(board: CenoteBoard, sides: CenoteSides) -> void:
	for i in board.awake:
		var grains := board.powder[i] & ~board.marks[i]
		if grains:
			grains &= ~_yielding(board, i, i)
			var may_left := _may_slide(board, i, i - board.stride, grains)
			var may_right := _may_slide(board, i, i + board.stride, grains)
			if may_left | may_right:
				sides.offer(i, may_left, may_right)
	sides.go(true)


## Gas wanders sideways, through air and liquid.
static func drift(board: CenoteBoard, sides: CenoteSides) -> void:
	for i in board.awake:
		if board.gas[i]:
			var left := i - board.stride
			var right := i + board.stride
			var may_left := board.gas[i] & (board.vacant[left] | board.liquid[left])
			var may_right := board.gas[i] & (board.vacant[right] | board.liquid[right])
			if may_left | may_right:
				var lively := _lively(board, i)
				sides.offer(i, may_left & lively, may_right & lively)
	sides.go(false)


## Springs give and sinks take. They never sleep.
static func springs(board: CenoteBoard) -> void:
	var running := Rect2i(board.area.position * 64, board.area.size * 64)
	for spring in board.tables.springs:
		var part := spring.area.intersection(running)
		for x in range(part.position.x, part.end.x):
			var lot := CenoteCoins.lot(x, spring.area.position.y, board.tables.world_seed)
			if (lot + board.step * spring.rate) & 0xFFFF >= spring.rate:
				continue
			for top in range(part.position.y & ~63, part.end.y, 64):
				var rows := CenoteBits.from_row(part.position.y - top)
				rows &= ~CenoteBits.from_row(part.end.y - top)
				_act(board, spring, board.word_of(x, top), rows)


static func _act(board: CenoteBoard, spring: CenoteTables.CenoteSpring, i: int, cells: int) -> void:
	if not spring.takes:
		cells &= board.vacant[i]
	else:
		cells &= board.cells_of(i, spring.rank) if spring.rank else board.drops(i)
	if cells:
		board.put(i, cells, 0 if spring.takes else spring.rank)
		board.stir(i)


static func _lively(board: CenoteBoard, i: int) -> int:
	return CenoteCoins.flip(board.origins[i], CenoteCoins.PER_STEP * board.step + 1)


static func _may_slide(board: CenoteBoard, i: int, side: int, grains: int) -> int:
	grains &= board.vacant[side] | board.gas[side] | board.liquid[side]
	return grains & _yielding(board, i, side) if grains else 0


## The cells of word [param i] to whose powder the cell one lower in word [param j] yields.
static func _yielding(board: CenoteBoard, i: int, j: int) -> int:
	var wet := CenoteBits.beneath(board.liquid, j)
	var cells := CenoteBits.beneath(board.vacant, j) | CenoteBits.beneath(board.gas, j)
	return cells | wet & board.heavier(i, j) if wet else cells
