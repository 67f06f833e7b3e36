@tool
extends Node2D
## One tile layer. A chunk is one quad, whose texture holds its sprites' numbers, so a dug cell
## costs one small upload.

const CenoteArt := preload("art.gd")
const CenoteShapes := preload("../shapes.gd")
const CenoteWindow := preload("../window.gd")
const Core := preload("../world.gd")

var _world: Core
var _art: CenoteArt
var _layer: Dictionary
var _image: Sprite2D
## The chunks that it should show, and those of them that are in view.
var _area: Rect2i
var _seen: Rect2i
var _stale: Dictionary[Vector2i, bool]
## For each chunk, from the back. Only a rule layer has more than one.
var _textures: Dictionary[Vector2i, Array]
## For each chunk, its oversized tiles as (y, x, sprite), which sorts them in row order.
var _oversized: Dictionary[Vector2i, Array]


func _init(world: Core, art: CenoteArt, layer: Dictionary) -> void:
	_world = world
	_art = art
	_layer = layer
	material = art.material
	texture_filter = TEXTURE_FILTER_NEAREST
	modulate = Color(Color(layer.tint), layer.opacity)
	world.chunk_updated.connect(_on_chunk_updated)
	if layer.image:
		_image = Sprite2D.new()
		_image.texture = Core.CenoteGameFile.texture_of(world.file.images[int(layer.id)])
		_image.scale = Vector2(layer.image.width, layer.image.height) / _image.texture.get_size()
		_image.centered = false
		_image.region_enabled = true
		_image.texture_repeat = TEXTURE_REPEAT_ENABLED
		_image.show_behind_parent = true
		add_child(_image)


func _draw() -> void:
	var tiles: Array[Vector3i] = []
	for chunk in _oversized:
		tiles.append_array(_oversized[chunk])
	tiles.sort()
	_draw_parts(tiles, 1)
	for chunk in _textures:
		for texture: Texture2D in _textures[chunk]:
			draw_texture_rect(texture, Rect2(chunk * 64, Vector2(64, 64)), false)
	_draw_parts(tiles, -1)


## Moves with its parallax, and notes which chunks that brings into the window.
func follow(view: Rect2) -> void:
	var parallax := _vector(_layer.parallax)
	position = _vector(_layer.offset) + (Vector2.ONE - parallax) * view.get_center()
	var window := _world.window.running()
	var cells := Rect2i(window.position * 64 - Vector2i(position), window.size * 64)
	var everything := CenoteWindow.under(Rect2i(0, 0, _world.width, _world.height))
	var area := CenoteWindow.under(cells).intersection(everything)
	var shifted := Rect2(view.position - position, view.size)
	_seen = CenoteWindow.under(shifted.grow(_world.file.head.overhang + 1))
	if _image:
		_cover(shifted)
	for chunk in CenoteWindow.keys(area, _area) if area != _area else []:
		_stale[chunk] = true
	for chunk in CenoteWindow.keys(_area, area) if area != _area else []:
		_forget(chunk)
	_area = area


## Brings chunks up to date until a time, in microseconds.
func fill(until: int, only_seen: bool) -> void:
	for chunk: Vector2i in _stale.keys():
		if Time.get_ticks_usec() > until:
			return
		if (
			_seen.has_point(chunk)
			or not only_seen and _world.prepare(chunk.x, chunk.y, _layer.name)
		):
			_stale.erase(chunk)
			_show(chunk, _world.stack_of(chunk.x, chunk.y, _layer.name))


static func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


func _on_chunk_updated(chunk: Vector2i) -> void:
	if _area.has_point(chunk):
		_stale[chunk] = true


func _forget(chunk: Vector2i) -> void:
	_stale.erase(chunk)
	_oversized.erase(chunk)
	if _textures.erase(chunk):
		queue_redraw()


func _show(chunk: Vector2i, stack: Array[PackedInt32Array]) -> void:
	if stack.is_empty() or stack[0].count(0) == stack[0].size():
		_forget(chunk)
		return
	var textures: Array = _textures.get_or_add(chunk, [])
	for depth in stack.size():
		var image := CenoteArt.image_of(Array(stack[depth]), 64)
		if depth < textures.size():
			textures[depth].update(image)
		else:
			textures.append(ImageTexture.create_from_image(image))
			queue_redraw()
	# A rule layer's oversized tiles come already cut into cells.
	if not _layer.rules:
		_find_oversized(chunk, stack[0])


func _find_oversized(chunk: Vector2i, sprites: PackedInt32Array) -> void:
	var tiles: Array[Vector3i] = []
	for at in CenoteShapes.find(sprites, _art.oversized.keys()):
		tiles.append(Vector3i(chunk.y * 64 + (at >> 6), chunk.x * 64 + (at & 63), sprites[at]))
	if tiles != _oversized.get(chunk, []):
		_oversized[chunk] = tiles
		queue_redraw()


## Tiles cover each other in row order. So the parts that reach later cells (side 1) go behind the
## chunks, and those that reach earlier cells (side -1) go in front.
func _draw_parts(tiles: Array[Vector3i], side: int) -> void:
	for tile in tiles:
		for part: Array in _art.oversized[tile.z]:
			var cell := Rect2i(tile.y + part[0], tile.x + part[1], 1, 1)
			var is_inside := _world.contains(cell.position.x, cell.position.y)
			if is_inside and signi(part[1] if part[1] else part[0]) == side:
				var place := _art.place_of(part[2])
				draw_texture_rect_region(_art.numbers, cell, place, Color.WHITE, false, false)


## Repeats the image across some cells, in the directions that it repeats in.
func _cover(cells: Rect2) -> void:
	var size := _image.texture.get_size() * _image.scale
	var repeats := Vector2(_layer.image.repeat_x, _layer.image.repeat_y)
	var first := (cells.position / size).floor() * repeats
	var count := Vector2.ONE + (cells.size / size).ceil() * repeats
	_image.position = first * size
	_image.region_rect = Rect2(Vector2.ZERO, count * _image.texture.get_size())
