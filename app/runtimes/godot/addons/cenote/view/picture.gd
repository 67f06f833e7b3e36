@tool
extends Node2D
## All that is drawn of a world: its backdrop, its layers and its liquids. A cell is one unit here.

const CenoteArt := preload("art.gd")
const CenoteChunks := preload("../chunks.gd")
const CenoteLayerView := preload("layer_view.gd")
const CenoteLiquidView := preload("liquid_view.gd")
const Core := preload("../world.gd")

## How long a frame may spend on chunks that are not yet in view.
const _AHEAD_USEC := 1000
## And on those in view. Only in Godot's editor, zoomed far out, are there that many.
const _SEEN_USEC := 100_000

var _world: Core
var _art: CenoteArt
var _layers: Array[CenoteLayerView]
var _liquids: CenoteLiquidView
var _has_backdrop := false
var _clock := 0.0


func _init(world: Core) -> void:
	_world = world
	world.reloaded.connect(_build)
	_build()


func _draw() -> void:
	if not _has_backdrop:
		return
	var head := _world.file.head
	draw_rect(Rect2(0, 0, _world.width, _world.height), Color(head.background))
	var band: float = head.sky_rows / (head.sky_colours.size() - 1)
	for place: int in head.sky_colours.size() - 1 if band > 0 else 0:
		var upper := Color(head.sky_colours[place])
		var lower := Color(head.sky_colours[place + 1])
		var top := Vector2(0, place * band)
		var size := Vector2(_world.width, band)
		var corners := [top, top + Vector2(size.x, 0), top + size, top + Vector2(0, size.y)]
		draw_primitive(corners, [upper, upper, lower, lower], [])


## [param view] is in cells.
func update(view: Rect2, has_backdrop: bool, delta: float) -> void:
	if has_backdrop != _has_backdrop:
		_has_backdrop = has_backdrop
		queue_redraw()
	if not _world.window:
		return
	var start := Time.get_ticks_usec()
	for layer in _layers:
		layer.follow(view)
		layer.fill(start + _SEEN_USEC, true)
	for layer in _layers:
		layer.fill(start + _AHEAD_USEC, false)
	_clock += delta
	_art.animate(_clock * 1000)
	_liquids.update()


func _build() -> void:
	for child in get_children():
		child.free()
	_layers.clear()
	_art = CenoteArt.new(_world.file)
	scale = _world.cell_pixels()
	var is_in_front := false
	for row: Dictionary in _world.file.head.layers:
		if row.id == CenoteChunks.BLOCKS:
			_liquids = CenoteLiquidView.new(_world)
			add_child(_liquids)
		if row.visible:
			_layers.append(CenoteLayerView.new(_world, _art, row))
			_layers[-1].z_index = int(is_in_front)
			add_child(_layers[-1])
		is_in_front = is_in_front or row.id == CenoteChunks.BLOCKS
	queue_redraw()
