@tool
extends RefCounted
## Rule tiles: which sprite each cell shows. Rules are matched against a border of proxies read
## from the neighbouring chunks, so there are no seams.

const CenoteChunks := preload("chunks.gd")
const CenoteCoins := preload("coins.gd")
const CenoteWindow := preload("window.gd")

## After more changes than this, a chunk is resolved whole.
const _MOST_PATCHES := 128

var _chunks: CenoteChunks
var _rules: Dictionary[int, CenoteRules]
var _resolved: Dictionary[Vector3i, PackedInt32Array]
## For each resolved chunk, the rectangles of cells that are out of date.
var _stale: Dictionary[Vector3i, Array]


## One block's rules.
class CenoteRules:
	var connects: Dictionary[int, bool]
	## The choice for each mask of neighbours.
	var table: PackedInt32Array
	## For each choice, its sprites, and where their shares of the rolls end.
	var sprites: Array[PackedInt32Array]
	var ends: Array[PackedInt64Array]


func _init(head: Dictionary, chunks: CenoteChunks) -> void:
	_chunks = chunks
	for block: Dictionary in head.blocks:
		var rules := CenoteRules.new()
		rules.table = head.rule_tables[int(block.table)]
		for other: int in block.connects:
			rules.connects[other] = true
		for choice: Dictionary in block.choices:
			rules.sprites.append(PackedInt32Array(choice.sprites))
			rules.ends.append(PackedInt64Array(choice.ends))
		_rules[int(block.id)] = rules


## A chunk's 4,096 sprite numbers, row by row.
func of(plane: int, chunk: Vector2i) -> PackedInt32Array:
	var key := Vector3i(chunk.x, chunk.y, plane)
	if not _resolved.has(key):
		var blank := PackedInt32Array()
		blank.resize(4096)
		_resolved[key] = blank
		var inside := Rect2i(chunk * 64, Vector2i(64, 64)).intersection(_chunks.bounds)
		_stale[key] = [inside] if inside.has_area() else []
	for patch: Rect2i in _stale[key]:
		_resolve(plane, patch, _resolved[key])
	_stale[key].clear()
	return _resolved[key]


## Notes that a cell has changed. Returns the chunks that hold it or its proxy.
func touch(plane: int, x: int, y: int) -> Array[Vector2i]:
	var around := Rect2i(x - 1, y - 1, 3, 3).intersection(_chunks.bounds)
	var touched := CenoteWindow.keys(CenoteWindow.under(around))
	for chunk in touched:
		var key := Vector3i(chunk.x, chunk.y, plane)
		if _resolved.has(key):
			_stale[key].append(around.intersection(Rect2i(chunk * 64, Vector2i(64, 64))))
			if _stale[key].size() > _MOST_PATCHES:
				_forget(key)
	return touched


func keep_only(kept: Rect2i) -> void:
	for key: Vector3i in _resolved.keys():
		if not kept.has_point(Vector2i(key.x, key.y)):
			_forget(key)


func _forget(key: Vector3i) -> void:
	_resolved.erase(key)
	_stale.erase(key)


func _resolve(plane: int, patch: Rect2i, sprites: PackedInt32Array) -> void:
	var cells := _with_proxies(plane, patch)
	var row := patch.size.x + 2
	var neighbours := PackedInt32Array([row + 1, row, row - 1, 1, -1, 1 - row, -row, -row - 1])
	var at := row - 1
	for y in range(patch.position.y, patch.end.y):
		at += 2
		for x in range(patch.position.x, patch.end.x):
			var id := cells[at]
			var sprite := 0
			if id != 0 and _rules.has(id):
				var rules := _rules[id]
				var mask := 0
				for offset in neighbours:
					var other := cells[at + offset]
					mask += mask
					if other == id or rules.connects.has(other):
						mask += 1
				var choice := rules.table[mask]
				var variants := rules.sprites[choice]
				sprite = variants[0]
				if variants.size() > 1:
					var roll := CenoteCoins.position_hash(x, y, 0) >> 32 & 0xFFFFFFFF
					sprite = variants[rules.ends[choice].bsearch(roll, false)]
			sprites[(y & 63) << 6 | x & 63] = sprite
			at += 1


## The cells of a patch within one chunk, and one more on every side. Past the world's edge, the
## edge cell repeats.
func _with_proxies(plane: int, patch: Rect2i) -> PackedInt32Array:
	var cells := PackedInt32Array()
	var left := patch.position.x
	var last := _chunks.bounds.end - Vector2i.ONE
	for row in range(patch.position.y - 1, patch.end.y + 1):
		var y := clampi(row, 0, last.y)
		var start := (y & 63) << 6 | left & 63
		var own := _chunks.cells(plane, Vector2i(left >> 6, y >> 6))
		cells.append(_chunks.at(plane, maxi(left - 1, 0), y))
		cells.append_array(own.slice(start, start + patch.size.x))
		cells.append(_chunks.at(plane, mini(patch.end.x, last.x), y))
	return cells
