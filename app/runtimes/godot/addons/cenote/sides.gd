@tool
extends RefCounted
## Choosing sides: which way each drop goes, and who gets a cell that two ask for.

const CenoteBoard := preload("board.gd")
const CenoteCoins := preload("coins.gd")

var _board: CenoteBoard
var _asking: PackedInt32Array
var _lefts: PackedInt64Array
var _rights: PackedInt64Array


func _init(board: CenoteBoard) -> void:
	_board = board
	_lefts = board.new_plane()
	_rights = board.new_plane()


## Says which drops of a word may go left, and which right.
func offer(i: int, may_left: int, may_right: int) -> void:
	if may_left & may_right:
		may_right &= ~(may_left & CenoteCoins.flip(_board.origins[i], _board.step))
	_lefts[i] = may_left & ~may_right
	_rights[i] = may_right
	_asking.append(i)
	_board.wake(i)


## Moves the drops that were offered and win: along their row, or diagonally down.
func go(is_down: bool) -> void:
	var stride := _board.stride
	for i in _asking:
		var going := _lefts[i]
		if going:
			var rivals := going & _rights[i - 2 * stride]
			if rivals:
				going ^= rivals & CenoteCoins.flip(_board.origins[i - stride], _board.step)
			if is_down:
				_board.swap_down(i, i - stride, going)
			else:
				_board.swap_across(i, i - stride, going)
		going = _rights[i]
		if going:
			var rivals := going & _lefts[i + 2 * stride]
			if rivals:
				going ^= rivals & ~CenoteCoins.flip(_board.origins[i + stride], _board.step)
			if is_down:
				_board.swap_down(i, i + stride, going)
			else:
				_board.swap_across(i, i + stride, going)
	for i in _asking:
		_lefts[i] = 0
		_rights[i] = 0
	_asking.clear()
