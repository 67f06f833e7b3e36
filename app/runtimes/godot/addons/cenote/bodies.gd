@tool
extends RefCounted
## The bodies of resting liquid that have a cell in a word that is awake, in the level model.
##
## A body is a dictionary from each of its words to its cells there.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")

var board: CenoteBoard
## The cells into which the mass can push.
var room: PackedInt64Array
## The mass that is falling or sinking, or about to.
var loose: PackedInt64Array
var resting: PackedInt64Array
var all: Array[Dictionary]


func _init(on: CenoteBoard, mass: PackedInt64Array, around: PackedInt64Array) -> void:
	board = on
	room = around
	loose = board.new_plane()
	resting = mass.duplicate()
	_find_loose(mass)
	var unseen := resting.duplicate()
	for i in board.awake:
		while unseen[i]:
			all.append(_flood(unseen, i))


func _find_loose(mass: PackedInt64Array) -> void:
	var vacant := board.vacant
	for lowest in board.awake:
		var i := lowest
		var feet := mass[i] & ((vacant[i] | room[i]) << 1 | (vacant[i + 1] | room[i + 1]) >> 63 & 1)
		while feet:
			var stacks := CenoteBits.climb(mass[i], feet)
			loose[i] |= stacks
			resting[i] &= ~stacks
			# A body far above the foot may now spout through the stack.
			board.wake_around(i)
			i -= 1
			feet = mass[i] & 1 if stacks < 0 else 0


## Takes the body of a word's lowest cell out of [param unseen].
func _flood(unseen: PackedInt64Array, first: int) -> Dictionary[int, int]:
	var body: Dictionary[int, int] = {}
	var stride := board.stride
	var words := PackedInt32Array([first])
	var seeds := PackedInt64Array([unseen[first] & -unseen[first]])
	var next := 0
	for i in words:
		var cells := unseen[i] & seeds[next]
		next += 1
		if cells == 0:
			continue
		cells = CenoteBits.runs(unseen[i], cells)
		unseen[i] ^= cells
		body[i] = body.get(i, 0) | cells
		if unseen[i - stride] & cells:
			words.append(i - stride)
			seeds.append(cells)
		if unseen[i + stride] & cells:
			words.append(i + stride)
			seeds.append(cells)
		if cells < 0:
			words.append(i - 1)
			seeds.append(1)
		if cells & 1:
			words.append(i + 1)
			seeds.append(cells << 63)
	return body
