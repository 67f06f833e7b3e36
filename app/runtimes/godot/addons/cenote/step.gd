@tool
extends RefCounted
## One step: its rules in order, and those that all materials share.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")
const CenoteClassic := preload("classic.gd")
const CenoteLevel := preload("level.gd")
const CenoteMaterials := preload("materials.gd")
const CenoteReactions := preload("reactions.gd")
const CenoteSides := preload("sides.gd")

var _board: CenoteBoard
var _sides: CenoteSides
var _falling: PackedInt64Array


func _init(board: CenoteBoard) -> void:
	_board = board
	_sides = CenoteSides.new(board)
	_falling = board.new_plane()


## Returns the cells whose block has changed, each as (x, y, block).
func take(number: int) -> Array[Vector3i]:
	var tables := _board.tables
	var has_powder := "powder" in tables.moves
	var has_gas := "gas" in tables.moves
	_board.step = number
	_fall()
	if has_powder:
		CenoteMaterials.sink(_board)
	if has_gas:
		CenoteMaterials.rise(_board)
	if tables.is_level:
		CenoteLevel.sort(_board)
	_drain()
	CenoteMaterials.springs(_board)
	var new_blocks := CenoteReactions.change(_board)
	if has_powder:
		CenoteMaterials.slide(_board, _sides)
	if has_gas:
		CenoteMaterials.drift(_board, _sides)
	if tables.is_level:
		CenoteLevel.spread(_board)
	else:
		CenoteClassic.spread(_board, _sides)
	return new_blocks


func _fall() -> void:
	var vacant := _board.vacant
	var words := _find_falling()
	# From the bottom up, so that a drop leaves its word for a cell that is already empty.
	words.sort()
	words.reverse()
	for i in words:
		var cells := _falling[i]
		_falling[i] = 0
		for plane in _board.carried:
			var moving := plane[i] & cells
			plane[i] = plane[i] ^ moving | moving >> 1 & CenoteBits.BELOW_TOP
			plane[i + 1] |= moving << 63
		vacant[i] = (vacant[i] | cells) & ~(cells >> 1 & CenoteBits.BELOW_TOP)
		_board.mark_beneath(i, cells)
		_board.stir(i)
		if cells & 1:
			vacant[i + 1] &= CenoteBits.BELOW_TOP
			_board.stir(i + 1)


## Notes each stack that stands on a free cell, and returns the words that have any.
func _find_falling() -> PackedInt32Array:
	var words := PackedInt32Array()
	var liquid := _board.liquid
	var powder := _board.powder
	var vacant := _board.vacant
	var is_viscous := not _board.tables.viscosities.is_empty()
	for lowest in _board.awake:
		var i := lowest
		var feet := (liquid[i] | powder[i]) & (vacant[i] << 1 | vacant[i + 1] >> 63 & 1)
		while feet:
			var cells := liquid[i] | powder[i]
			if is_viscous:
				_board.wake(i)
				cells &= ~_board.held(i)
			var stacks := CenoteBits.climb(cells, feet & cells)
			if stacks and not _falling[i]:
				words.append(i)
			_falling[i] |= stacks
			# A stack that reaches the top of its word goes on in the word above.
			i -= 1
			feet = (liquid[i] | powder[i]) & 1 if stacks < 0 else 0
	return words


func _drain() -> void:
	if _board.tables.drain_top >= _board.area.end.y * 64:
		return
	var drains := PackedInt64Array()
	for row in _board.stride:
		drains.append(CenoteBits.from_row(_board.tables.drain_top - _board.top_of(row).y))
	for i in _board.awake:
		var cells := drains[i % _board.stride]
		cells = cells & _board.drops(i) if cells else 0
		if cells:
			_board.put(i, cells, 0)
			_board.stir(i)
