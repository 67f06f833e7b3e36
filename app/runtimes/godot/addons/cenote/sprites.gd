@tool
extends RefCounted
## Rule tiles: which sprite each cell shows. Rules are matched against a border of proxies read
## from the neighbouring chunks, so there are no seams.

const CenoteChunks := preload("chunks.gd")
const CenoteCoins := preload("coins.gd")
const CenoteRuleLayer := preload("rule_layer.gd")
const CenoteWindow := preload("window.gd")

## After more changes than this, a chunk is resolved whole.
const _MOST_PATCHES := 128

var _chunks: CenoteChunks
var _rules: Dictionary[int, CenoteRules]
var _rule_layers: Dictionary[int, CenoteRuleLayer]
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
	for layer: Dictionary in head.layers:
		if layer.rules:
			_rule_layers[int(layer.id)] = CenoteRuleLayer.new(layer.rules, chunks)


## All that a chunk's cells show, from the back. Only a rule layer has several sprites in a cell.
func stack_of(plane: int, chunk: Vector2i) -> Array[PackedInt32Array]:
	if _rule_layers.has(plane):
		return _rule_layers[plane].of(chunk)
	return [of(plane, chunk)]


func prepare(plane: int, chunk: Vector2i) -> bool:
	return not _rule_layers.has(plane) or _rule_layers[plane].prepare(chunk)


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


## Notes that a cell has changed. Returns the chunks in which that may show.
func touch(plane: int, x: int, y: int) -> Array[Vector2i]:
	var around := Rect2i(x - 1, y - 1, 3, 3).intersection(_chunks.bounds)
	var touched := CenoteWindow.keys(CenoteWindow.under(around))
	for chunk in touched:
		var key := Vector3i(chunk.x, chunk.y, plane)
		if _resolved.has(key):
			_stale[key].append(around.intersection(Rect2i(chunk * 64, Vector2i(64, 64))))
			if _stale[key].size() > _MOST_PATCHES:
				_forget(key)
	for layer: CenoteRuleLayer in _rule_layers.values():
		if layer.source == plane:
			touched.append_array(layer.touch(x, y))
	return touched


func keep_only(kept: Rect2i) -> void:
	for layer: CenoteRuleLayer in _rule_layers.values():
		layer.keep_only(kept)
	for key: Vector3i in _resolved.keys():
		if not kept.has_point(Vector2i(key.x, key.y)):
			_forget(key)


func _forget(key: Vector3i) -> void:
	_resolved.erase(key)
	_stale.erase(key)


func _resolve(plane: int, patch: Rect2i, sprites: PackedInt32Array) -> void:
	var cells := _chunks.read(plane, patch.grow(1), _chunks.bounds)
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
