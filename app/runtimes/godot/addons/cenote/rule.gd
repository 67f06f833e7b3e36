@tool
extends RefCounted
## One rule of a rule layer: its patterns, and all that decides without looking at a cell.

const CenoteDice := preload("dice.gd")

## What a test reads beyond its area: a block, the nearest cell (-1), or nothing that passes (-2).
var outside: int
## Whether a match that closes its cell ends the rule's other ways too.
var stops: bool
var ways: Array[Way]
## Whether it is tried at every cell.
var is_everywhere: bool
## Whether it has just one drawing for each way.
var is_plain: bool

var _seed: int
var _every: Vector2i
var _start: Vector2i
var _checker: String
var _chance: int
var _noise: PackedInt64Array
var _spans: Vector2i
var _closes: Array


## The rule as it is, or flipped.
class Way:
	var flip: int
	## Each is (dx, dy, 2 * set + wanted).
	var tests: Array[Vector3i]
	## Each is a run of dx, dy and sprite.
	var drawings: Array[PackedInt32Array]

	func _init(row: Dictionary) -> void:
		flip = row.flip
		for test: Array in row.tests:
			tests.append(Vector3i(test[0], test[1], 2 * test[2] + test[3]))
		for parts: Array in row.drawings:
			drawings.append(PackedInt32Array())
			for part: Array in parts:
				drawings[-1].append_array(part)


func _init(row: Dictionary) -> void:
	outside = row.outside
	stops = row.stops
	for way: Dictionary in row.ways:
		ways.append(Way.new(way))
	_seed = row.seed
	_every = Vector2i(row.every[0], row.every[1])
	_start = Vector2i(row.start[0], row.start[1])
	_checker = str(row.checker)
	_chance = row.chance
	_noise = row.noise if row.noise else []
	_spans = Vector2i(row.spans[0], row.spans[1])
	_closes = row.closes
	is_everywhere = _every == Vector2i.ONE and _chance >= 100 and _noise.is_empty()
	is_plain = ways[0].drawings.size() == 1


## Whether it is tried at a cell. [param salt] is the area's seed, and x and y are from its origin.
func allows(salt: int, x: int, y: int) -> bool:
	var across := x + _parity(y, _every.y) if _checker == "rows" else x - _start.x
	var down := y + _parity(x, _every.x) if _checker == "columns" else y - _start.y
	if across % _every.x or down % _every.y:
		return false
	if _chance < 100 and CenoteDice.roll(salt + _seed, x, y, 100) >= _chance:
		return false
	return _noise.is_empty() or CenoteDice.noise(salt + _noise[0], x, y, _noise[1]) < _noise[2]


## Which of a way's drawings a match makes.
func drawing_at(way: Way, salt: int, x: int, y: int) -> int:
	salt += _seed
	var number := CenoteDice.roll(salt + way.flip, x, y, _closes.size())
	if _spans != Vector2i.ONE:
		number = number * _spans.y + CenoteDice.roll(salt + 1, x, y, _spans.y)
		number = number * _spans.x + CenoteDice.roll(salt + way.flip, x, y, _spans.x)
	return number


## Whether a drawing keeps later rules from its cell.
@warning_ignore("integer_division")
func closes(drawing: int) -> bool:
	return _closes[drawing / (_spans.x * _spans.y)]


static func _parity(place: int, period: int) -> int:
	return floori(float(place) / period) & 1
