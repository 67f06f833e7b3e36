@tool
extends RefCounted
## A rule layer, which draws itself from the cells of another. A changed cell is drawn again only
## as far as it can show.

const CenoteChunks := preload("chunks.gd")
const CenoteRule := preload("rule.gd")
const CenoteRuleStrip := preload("rule_strip.gd")
const CenoteWindow := preload("window.gd")

## Of more sprites than this over one cell, those at the back are left out.
const _DEEPEST := 32
const _ROWS_AHEAD := 8

## The plane that it reads.
var source: int

var _chunks: CenoteChunks
var _radius: int
var _spread: int
var _sets: Array[PackedInt32Array]
var _rules: Array[CenoteRule]
var _areas: Array[Dictionary]
var _drawn: Dictionary[Vector2i, Drawn]


## One chunk's sprites.
class Drawn:
	var stack: Array[PackedInt32Array]
	## How many sprites each cell has.
	var depths := PackedByteArray()
	## The rectangles of cells that are out of date.
	var stale: Array[Rect2i]

	func clear(cells: Rect2i) -> void:
		for y in range(cells.position.y, cells.end.y):
			var start := (y & 63) << 6 | cells.position.x & 63
			for at in range(start, start + cells.size.x):
				for depth in depths[at]:
					stack[depth][at] = 0
				depths[at] = 0

	func lay(at: int, sprite: int) -> void:
		if depths[at] == _DEEPEST:
			depths[at] -= 1
			for depth in depths[at]:
				stack[depth][at] = stack[depth + 1][at]
		elif depths[at] == stack.size():
			stack.append(PackedInt32Array())
			stack[-1].resize(4096)
		stack[depths[at]][at] = sprite
		depths[at] += 1


func _init(plan: Dictionary, chunks: CenoteChunks) -> void:
	source = plan.source
	_chunks = chunks
	_radius = plan.radius
	_spread = plan.spread
	for members: Array in plan.sets:
		_sets.append(PackedInt32Array(members))
	for row: Dictionary in plan.rules:
		_rules.append(CenoteRule.new(row))
	for area: Dictionary in plan.areas:
		_areas.append(area)


## A chunk's sprites, from the back. Each array has 4,096, row by row.
func of(chunk: Vector2i) -> Array[PackedInt32Array]:
	var drawn := _drawn_of(chunk)
	for patch in drawn.stale:
		_redraw(patch, drawn)
	drawn.stale.clear()
	return drawn.stack


## Draws a few rows of a chunk. Returns whether little is left to do.
func prepare(chunk: Vector2i) -> bool:
	var drawn := _drawn_of(chunk)
	if drawn.stale.is_empty() or drawn.stale[0].size.y <= _ROWS_AHEAD:
		return true
	var patch := drawn.stale[0]
	drawn.stale[0] = patch.grow_side(SIDE_TOP, -_ROWS_AHEAD)
	patch.size.y = _ROWS_AHEAD
	_redraw(patch, drawn)
	return false


## Notes that a cell of the source has changed. Returns the chunks in which that may show.
func touch(x: int, y: int) -> Array[Vector2i]:
	var around := Rect2i(x, y, 1, 1).grow(_radius + _spread).intersection(_chunks.bounds)
	var touched := CenoteWindow.keys(CenoteWindow.under(around))
	for chunk in touched:
		if _drawn.has(chunk):
			var patch := around.intersection(Rect2i(chunk * 64, Vector2i(64, 64)))
			var stale := _drawn[chunk].stale
			for place in range(stale.size() - 1, -1, -1):
				if stale[place].grow(1).intersects(patch):
					patch = patch.merge(stale.pop_at(place))
			stale.append(patch)
	return touched


func keep_only(kept: Rect2i) -> void:
	for chunk: Vector2i in _drawn.keys():
		if not kept.has_point(chunk):
			_drawn.erase(chunk)


func _drawn_of(chunk: Vector2i) -> Drawn:
	if not _drawn.has(chunk):
		_drawn[chunk] = Drawn.new()
		_drawn[chunk].depths.resize(4096)
		_drawn[chunk].stale.append(Rect2i(chunk * 64, Vector2i(64, 64)))
	return _drawn[chunk]


func _redraw(patch: Rect2i, drawn: Drawn) -> void:
	drawn.clear(patch)
	for area in _areas:
		var box := Rect2i(area.box[0], area.box[1], area.box[2], area.box[3])
		if box.intersects(patch):
			_draw(area, box, patch.intersection(box), drawn)


func _draw(area: Dictionary, box: Rect2i, shown: Rect2i, drawn: Drawn) -> void:
	var matches := _match(area, box, shown.grow(_spread).intersection(box))
	matches.reverse()
	for found in matches:
		var places := found.keys()
		places.sort()
		for place: Vector3i in places:
			var parts: PackedInt32Array = found[place]
			for part in range(0, parts.size(), 3):
				var cell := Vector2i(place.y + parts[part], place.x + parts[part + 1])
				if shown.has_point(cell):
					drawn.lay((cell.y & 63) << 6 | cell.x & 63, parts[part + 2])


## For each of the area's rules, its drawings in some cells.
func _match(area: Dictionary, box: Rect2i, tried: Rect2i) -> Array[Dictionary]:
	var strips: Array[CenoteRuleStrip] = []
	var width := CenoteRuleStrip.WIDEST - 2 * _radius
	for left in range(tried.position.x, tried.end.x, width):
		var cells := Rect2i(left, tried.position.y, mini(width, tried.end.x - left), tried.size.y)
		var bordered := _chunks.read(source, cells.grow(_radius), box)
		strips.append(CenoteRuleStrip.new(bordered, cells, _radius, box, _sets))
	var origin := Vector2i(area.origin[0], area.origin[1])
	var matches: Array[Dictionary] = []
	for number: int in area.rules:
		matches.append({})
		for strip in strips:
			strip.try(_rules[number], area.seed, origin, matches[-1])
	return matches
