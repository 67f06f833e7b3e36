@tool
extends RefCounted
## What each block stops. An id that is not in the table is solid.

const CenoteChunks := preload("chunks.gd")

## The blocks by id, as the data file has them.
var rows: Dictionary[int, Dictionary]
## By id: 1 if it is a full square to a body.
var solid := PackedByteArray()
## The blocks that are nothing to liquids, and 0.
var porous: Dictionary[int, bool] = {0: true}

## For each block that can be a platform, whether it is a ladder.
var _platforms: Dictionary[int, bool]
var _pieces: Dictionary[int, Array]


func _init(head: Dictionary) -> void:
	solid.resize(65536)
	solid.fill(1)
	solid[0] = 0
	for row: Dictionary in head.blocks:
		var id: int = row.id
		rows[id] = row
		solid[id] = int(row.shape == "solid")
		if not row.stops_liquid:
			porous[id] = true
		if row.shape in ["one_way", "ladder"]:
			_platforms[id] = row.shape == "ladder"
		for piece: Array in row.polygons:
			var corners := piece.map(func(at: Array) -> Vector2: return Vector2(at[0], at[1]))
			_pieces.get_or_add(id, []).append(PackedVector2Array(corners))


## The places of the cells that hold any of some ids, rising.
static func find(cells: PackedInt32Array, ids: Array) -> PackedInt32Array:
	var places := PackedInt32Array()
	for id: int in ids:
		var at := cells.find(id)
		while at >= 0:
			places.append(at)
			at = cells.find(id, at + 1)
	places.sort()
	return places


## A chunk's runs of one-way blocks and ladders' tops.
func platforms(chunks: CenoteChunks, chunk: Vector2i) -> Array[Rect2i]:
	var cells := chunks.cells(CenoteChunks.BLOCKS, chunk)
	var runs: Array[Rect2i] = []
	for at in find(cells, _platforms.keys()):
		var cell := chunk * 64 + Vector2i(at & 63, at >> 6)
		var above := chunks.at(CenoteChunks.BLOCKS, cell.x, cell.y - 1) if cell.y > 0 else 0
		if _platforms[cells[at]] and _platforms.get(above, false):
			continue
		if runs and runs[-1].end == cell + Vector2i.DOWN:
			runs[-1].size.x += 1
		else:
			runs.append(Rect2i(cell, Vector2i.ONE))
	return runs


## A chunk's slopes, half blocks and other outlines, in convex pieces.
func polygons(chunks: CenoteChunks, chunk: Vector2i) -> Array[PackedVector2Array]:
	var cells := chunks.cells(CenoteChunks.BLOCKS, chunk)
	var found: Array[PackedVector2Array] = []
	for at in find(cells, _pieces.keys()):
		for piece: PackedVector2Array in _pieces[cells[at]]:
			found.append(Transform2D(0, chunk * 64 + Vector2i(at & 63, at >> 6)) * piece)
	return found
