@tool
extends Node2D
## The collision of the running chunks, and a wall around the world.
##
## Changes wait for the next physics tick, so a game may dig from inside a physics callback.

signal entered(chunk: Vector2i)
signal left(chunk: Vector2i)

const CenoteCollisionBody := preload("collision_body.gd")
const CenoteWindow := preload("../window.gd")
const Core := preload("../world.gd")

## Heaps change at every step of a landslide, so the chunks take turns.
const _HEAPS_A_TICK := 3
## In cells.
const _WALL := 64

var _world: Core
var _layers: Vector3i
var _walls := CenoteCollisionBody.new()
var _chunks: Dictionary[Vector2i, Bodies]
var _stale_blocks: Dictionary[Vector2i, bool]
var _stale_heaps: Dictionary[Vector2i, bool]


## One chunk's bodies.
class Bodies:
	extends Node2D
	var blocks := CenoteCollisionBody.new()
	var platforms := CenoteCollisionBody.new()
	var heaps := CenoteCollisionBody.new()

	func _init() -> void:
		platforms.is_one_way = true
		for body: Node in [blocks, platforms, heaps]:
			add_child(body)


func _init(world: Core) -> void:
	_world = world
	add_child(_walls)
	world.chunk_updated.connect(_on_chunk_updated)
	world.liquids_updated.connect(_on_liquids_updated)
	world.reloaded.connect(_on_reloaded)


func update(layer: int, platform_layer: int, has_heaps: bool) -> void:
	var layers := Vector3i(layer, platform_layer, layer if has_heaps else 0)
	if layers != _layers:
		_layers = layers
		_walls.collision_layer = layer
		_on_reloaded()
	for chunk: Vector2i in _chunks.keys():
		if not _world.running().has_point(chunk):
			_chunks[chunk].free()
			_chunks.erase(chunk)
			left.emit(chunk)
	var new_chunks := _due()
	for chunk in new_chunks:
		_chunks[chunk] = Bodies.new()
		_build_blocks(chunk)
		_build_heaps(chunk)
		add_child(_chunks[chunk])
	for chunk in _stale_blocks:
		_build_blocks(chunk)
	_stale_blocks.clear()
	for chunk: Vector2i in _stale_heaps.keys().slice(0, _HEAPS_A_TICK):
		_stale_heaps.erase(chunk)
		_build_heaps(chunk)
	for chunk in new_chunks:
		entered.emit(chunk)


func has_chunk(chunk: Vector2i) -> bool:
	return _chunks.has(chunk)


## The chunks to build now. As the target walks, those at the window's edge come one a tick.
func _due() -> Array[Vector2i]:
	var due: Array[Vector2i] = []
	if _chunks.size() < _world.running().get_area():
		var near := Rect2i(_world.window.centre, Vector2i.ONE).grow(1)
		for chunk in CenoteWindow.keys(_world.running()):
			if (
				not has_chunk(chunk)
				and (due.is_empty() or _chunks.is_empty() or near.has_point(chunk))
			):
				due.append(chunk)
	return due


func _on_chunk_updated(chunk: Vector2i) -> void:
	_stale_blocks[chunk] = true


func _on_liquids_updated(chunk: Vector2i) -> void:
	_stale_heaps[chunk] = true


func _on_reloaded() -> void:
	for chunk in _chunks:
		_on_chunk_updated(chunk)
		_on_liquids_updated(chunk)
	var inside := Rect2i(0, 0, _world.width, _world.height)
	var around := inside.grow(_WALL)
	var walls := [
		Rect2i(around.position, Vector2i(around.size.x, _WALL)),
		Rect2i(-_WALL, inside.end.y, around.size.x, _WALL),
		Rect2i(-_WALL, 0, _WALL, inside.size.y),
		Rect2i(inside.end.x, 0, _WALL, inside.size.y),
	]
	_walls.cover.call_deferred(walls, _world.cell_pixels())


func _build_blocks(chunk: Vector2i) -> void:
	if _chunks.has(chunk):
		var bodies := _chunks[chunk]
		bodies.blocks.collision_layer = _layers.x
		var pieces := []
		pieces.append_array(_world.colliders_of(chunk.x, chunk.y))
		pieces.append_array(_world.polygons_of(chunk.x, chunk.y))
		bodies.blocks.cover(pieces, _world.cell_pixels())
		bodies.platforms.collision_layer = _layers.y
		bodies.platforms.cover(_world.platforms_of(chunk.x, chunk.y), _world.cell_pixels())


func _build_heaps(chunk: Vector2i) -> void:
	if _chunks.has(chunk):
		_chunks[chunk].heaps.collision_layer = _layers.z
		var heaps: Array = _world.heaps_of(chunk.x, chunk.y) if _layers.z else []
		_chunks[chunk].heaps.cover(heaps, _world.cell_pixels())
