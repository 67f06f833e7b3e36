@tool
extends RefCounted
## Pressure in the level model: pairing a body's highest cells with the lowest places next to it.

const CenoteBits := preload("bits.gd")
const CenoteBodies := preload("bodies.gd")
const CenoteCoins := preload("coins.gd")
const CenoteOpenings := preload("openings.gd")

const _LEAST_MOVES := 4

var _bodies: CenoteBodies
var _salt: int
## By opening.
var _pairs: Dictionary[Vector2i, Pair]


## A move. The outlet's drop goes to the opening, and the source's to the outlet.
class Pair:
	var body: int
	var source: Vector2i
	var opening: Vector2i
	var outlet: Vector2i
	## The rank of the opening's feeder.
	var wanted: int
	var is_natural: bool
	var waits := false


## [param sources] is a plane. A body makes about one in [param slowness] of its possible moves.
func _init(bodies: CenoteBodies, sources: PackedInt64Array, slowness: int) -> void:
	_bodies = bodies
	_salt = bodies.board.tables.world_seed + bodies.board.step
	for body in bodies.all.size():
		_pair_off(body, sources, slowness)


func pairs() -> Array[Pair]:
	return _pairs.values()


func _pair_off(number: int, sources: PackedInt64Array, slowness: int) -> void:
	var board := _bodies.board
	var body: Dictionary[int, int] = _bodies.all[number]
	var highs: Array[Vector2i] = []
	for i in body:
		if body[i] & sources[i]:
			highs.append_array(board.places(i, body[i] & sources[i]))
	if highs.is_empty():
		return
	var highest := highs[0].y
	for high in highs:
		highest = mini(highest, high.y)
	var openings := CenoteOpenings.new(_bodies, body, highest)
	var lows: Array[Vector2i] = openings.found.keys()
	if lows.is_empty():
		return
	board.wake(body.keys()[0])
	var lowest := highest
	for low in lows:
		lowest = maxi(lowest, low.y)
	highs = highs.filter(func(high: Vector2i) -> bool: return high.y < lowest)
	highs = _in_order(highs, _middle(lows), -1)
	lows = _in_order(lows, _middle(highs), 1)
	var possible := 0
	while possible < mini(highs.size(), lows.size()) and highs[possible].y < lows[possible].y:
		possible += 1
	var kept := 0
	for place in lows.size():
		var low := lows[place]
		if slowness * (place - _LEAST_MOVES) < possible or openings.is_jet(low):
			if kept == highs.size() or highs[kept].y >= low.y:
				break
			_claim(number, highs[kept], low, openings.feeder_of(low))
			kept += 1


## Lowest and nearest to the middle first, or with a sign of -1 the reverse. So liquid leaves far
## from where it arrives, and a thin film moves as one piece.
func _in_order(cells: Array[Vector2i], middle: int, order: int) -> Array[Vector2i]:
	var keys := PackedInt64Array()
	for place in cells.size():
		var cell := cells[place]
		var side := int(cell.x > middle) ^ CenoteCoins.position_hash(0, cell.y, _salt) & 1
		var key := order * (2 * absi(cell.x - middle) + side - (cell.y << 18))
		keys.append(key << 28 | place)
	keys.sort()
	var ordered: Array[Vector2i] = []
	for key in keys:
		ordered.append(cells[key & 0xFFFFFFF])
	return ordered


## The mean x. A half is rounded to the even number.
static func _middle(cells: Array[Vector2i]) -> int:
	var sum := 0
	for cell in cells:
		sum += cell.x
	var mean := float(sum) / cells.size()
	return 2 * roundi(mean / 2) if mean - floorf(mean) == 0.5 else roundi(mean)


## Two bodies may have picked the same opening.
func _claim(body: int, source: Vector2i, opening: Vector2i, feeder: Vector2i) -> void:
	if _pairs.has(opening) and _priority(_pairs[opening].source) < _priority(source):
		return
	var pair := Pair.new()
	pair.body = body
	pair.source = source
	pair.outlet = source
	pair.opening = opening
	pair.wanted = _bodies.board.rank_at(feeder)
	pair.is_natural = _bodies.board.rank_at(source) == pair.wanted
	_pairs[opening] = pair


## The cell's hash, with its sign flipped so that it compares as an unsigned number would.
func _priority(cell: Vector2i) -> int:
	return CenoteCoins.position_hash(cell.x, cell.y, _salt) ^ ~CenoteBits.BELOW_TOP
