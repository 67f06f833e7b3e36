@tool
extends RefCounted
## The places into which one body of liquid can push, in the level model.

## Where several openings are in one cell, the first kind counts. Those on the right come after
## all those on the left.
enum Kind { TOP, FLOOR, LEDGE, JET }

const CenoteBits := preload("bits.gd")
const CenoteBodies := preload("bodies.gd")

const _RUN := 3
const _JET_ROWS := 0x5555555555555555
const _JET_REACH := 24
const _WIDEST_STREAM := 12

## For each opening, its feeder's x and y, and its kind.
var found: Dictionary[Vector2i, Vector3i]

var _bodies: CenoteBodies
var _room: PackedInt64Array
var _highest: int


## Finds only those lower than the row [param highest].
func _init(bodies: CenoteBodies, body: Dictionary[int, int], highest: int) -> void:
	_bodies = bodies
	_room = bodies.room
	_highest = highest
	var stride := bodies.board.stride
	for i in body:
		var tops := body[i] & CenoteBits.above(_room, i)
		if tops:
			for feeder in bodies.board.places(i, tops):
				_add(feeder, Vector2i.UP, Kind.TOP)
		if body[i] & (_room[i - stride] | bodies.loose[i - stride]):
			_look_aside(i, body[i], -1)
		if body[i] & (_room[i + stride] | bodies.loose[i + stride]):
			_look_aside(i, body[i], 1)


func is_jet(opening: Vector2i) -> bool:
	return found[opening].z in [Kind.JET, 2 * Kind.JET]


func feeder_of(opening: Vector2i) -> Vector2i:
	return Vector2i(found[opening].x, found[opening].y)


func _look_aside(i: int, cells: int, way: int) -> void:
	var board := _bodies.board
	var across := way * board.stride
	var side := Kind.JET if way > 0 else 0
	var along := cells
	for distance in range(1, _RUN + 1):
		var j := i + distance * across
		along &= _room[j] & ~CenoteBits.beneath(_room, j)
		if along == 0:
			break
		for feeder in board.places(i, along):
			_add(feeder, Vector2i(way * distance, 0), side + Kind.FLOOR)
	var unsupported := cells & _room[i + across] & CenoteBits.beneath(_room, i + across)
	if unsupported:
		for feeder in board.places(i, unsupported & ~CenoteBits.beneath(_bodies.resting, i)):
			_add(feeder, Vector2i(way, 1), side + Kind.LEDGE)
	var jets := (unsupported | cells & _bodies.loose[i + across]) & _JET_ROWS
	if jets:
		jets = _backed(i, jets, across)
	# A jet passes through falling liquid, and comes out on its far side.
	var reach := 1
	while jets and reach <= _JET_REACH:
		for feeder in board.places(i, jets & _room[i + reach * across]):
			_add(feeder, Vector2i(way * reach, 0), side + Kind.JET)
		jets &= _bodies.loose[i + reach * across]
		reach += 1


## A stream that has reached the ground rests too, but has no pressure behind its faces.
func _backed(i: int, faces: int, across: int) -> int:
	var undecided := faces
	for distance in range(1, _WIDEST_STREAM + 1):
		var j := i - distance * across
		faces &= ~(undecided & (_room[j] | _bodies.loose[j]))
		undecided &= _bodies.resting[j]
		if undecided == 0:
			break
	return faces


func _add(feeder: Vector2i, offset: Vector2i, kind: int) -> void:
	var opening := feeder + offset
	if opening.y > _highest and (not found.has(opening) or kind < found[opening].z):
		found[opening] = Vector3i(feeder.x, feeder.y, kind)
