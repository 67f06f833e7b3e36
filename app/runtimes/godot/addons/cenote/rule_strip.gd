@tool
extends RefCounted
## Matches a rule layer's rules in a strip of cells. A row is one integer, with a bit for each
## column, so a test looks at a whole row at once.

const CenoteBits := preload("bits.gd")
const CenoteRule := preload("rule.gd")

## The most columns, those of the border included.
const WIDEST := 62

const _NEAREST := -1

var _cells: Rect2i
var _radius: int
var _sets: Array[PackedInt32Array]
## For each block, its cells in the rows of the strip and its border.
var _blocks: Dictionary[int, PackedInt64Array]
## The cells of those rows that lie beyond the area.
var _beyond: PackedInt64Array
## The rows that pass each test met so far, one test after another, and where each test's begin.
var _passing: PackedInt64Array
var _starts: Dictionary[Vector2i, int]
## The cells at which rules are still tried.
var _open: PackedInt64Array


## [param bordered] has the source's ids in [param cells] and [param radius] more on every side.
func _init(
	bordered: PackedInt32Array,
	cells: Rect2i,
	radius: int,
	box: Rect2i,
	sets: Array[PackedInt32Array]
) -> void:
	_cells = cells
	_radius = radius
	_sets = sets
	_open.resize(cells.size.y)
	_open.fill((1 << cells.size.x) - 1)
	var outer := cells.grow(radius)
	var within := outer.intersection(box)
	var inside := ((1 << within.size.x) - 1) << (within.position.x - outer.position.x)
	for y in range(outer.position.y, outer.end.y):
		_beyond.append(~inside if y >= box.position.y and y < box.end.y else -1)
	for row in outer.size.y:
		_add_row(row, bordered.slice(row * outer.size.x, (row + 1) * outer.size.x))


## Tries the next rule. Adds its drawings to [param found], by (y, x, way), which sorts them.
func try(rule: CenoteRule, salt: int, origin: Vector2i, found: Dictionary) -> void:
	var allowed := _open if rule.stops else _open.duplicate()
	for number in rule.ways.size():
		var way := rule.ways[number]
		var probes := _probes(way, rule.outside)
		if probes.size() < way.tests.size():
			continue
		for row in allowed.size():
			var fits := allowed[row]
			for probe in probes:
				fits &= _passing[(probe >> 8) + row] >> (probe & 255)
				if fits == 0:
					break
			while fits:
				var bit := fits & -fits
				fits ^= bit
				var cell := _cells.position + Vector2i(CenoteBits.index(bit), row)
				var at := cell - origin
				if rule.is_everywhere or rule.allows(salt, at.x, at.y):
					var drawing := 0 if rule.is_plain else rule.drawing_at(way, salt, at.x, at.y)
					found[Vector3i(cell.y, cell.x, number)] = way.drawings[drawing]
					if rule.closes(drawing):
						_open[row] &= ~bit


func _add_row(row: int, ids: PackedInt32Array) -> void:
	var start := 0
	for end in range(1, ids.size() + 1):
		if end == ids.size() or ids[end] != ids[start]:
			if not _blocks.has(ids[start]):
				_blocks[ids[start]] = PackedInt64Array()
				_blocks[ids[start]].resize(_beyond.size())
			_blocks[ids[start]][row] |= (1 << end) - (1 << start)
			start = end


## For each test, where its first row is in [member _passing], times 256, plus how far to shift it.
## It stops at a test that no cell passes.
func _probes(way: CenoteRule.Way, outside: int) -> PackedInt32Array:
	var probes := PackedInt32Array()
	for test in way.tests:
		var key := Vector2i(test.z, outside)
		if not _starts.has(key):
			_starts[key] = _add_test(_sets[test.z >> 1], test.z & 1 == 1, outside)
		if _starts[key] < 0:
			break
		probes.append((_starts[key] + _radius + test.y) << 8 | _radius + test.x)
	return probes


## Returns where its rows begin, or -1 if no cell passes.
func _add_test(members: PackedInt32Array, is_wanted: bool, outside: int) -> int:
	var rows := PackedInt64Array()
	rows.resize(_beyond.size())
	for block in _blocks:
		if members.has(block) == is_wanted:
			var own := _blocks[block]
			for row in rows.size():
				rows[row] |= own[row]
	if outside != _NEAREST:
		var passes := outside >= 0 and members.has(outside) == is_wanted
		for row in rows.size():
			rows[row] = rows[row] | _beyond[row] if passes else rows[row] & ~_beyond[row]
	if rows.count(0) == rows.size():
		return -1
	_passing.append_array(rows)
	return _passing.size() - rows.size()
