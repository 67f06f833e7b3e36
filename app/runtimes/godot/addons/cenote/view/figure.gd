@tool
extends Node2D
## An entity as Cenote shows it: its own picture, its kind's, or its outline.

const Core := preload("../world.gd")

## 0 stands still, and the others are strides.
var stride := 0:
	set(number):
		if number != stride:
			stride = number
			queue_redraw()

var _frames: Array[Texture2D]
var _size: Vector2
var _outline: PackedVector2Array
var _colour := Color.WHITE


func _draw() -> void:
	if _outline.size() > 1:
		draw_polyline(_outline, _colour)
	elif _frames:
		draw_texture_rect(_frames[stride % _frames.size()], Rect2(-_size / 2, _size), false)


## [param entity] needs a kind, a width and height in cells, and a facing.
func show_entity(world: Core, entity: Dictionary) -> void:
	var file := world.file
	var kind := world.kind_of(entity)
	texture_filter = TEXTURE_FILTER_NEAREST
	scale = Vector2(entity.facing, -1 if entity.get("flip_y") else 1)
	_size = Vector2(entity.width, entity.height) * world.cell_pixels()
	_colour = Color(kind.colour) if kind else Color.WHITE
	var own := file.picture(entity.sprite) if entity.get("sprite") else null
	var places: Array = file.head.figures.get(entity.kind, file.head.figures.marker)
	_frames.assign([own] if own else places.map(file.figure))
	_outline.clear()
	for point: Array in entity.get("points", []):
		_outline.append(Vector2(point[0], point[1]) * world.cell_pixels())
	var shape: Variant = entity.shape if entity.get("shape") else kind.get("shape")
	if _outline and shape == "polygon":
		_outline.append(_outline[0])
	queue_redraw()
