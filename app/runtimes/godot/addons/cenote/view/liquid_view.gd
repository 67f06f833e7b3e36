@tool
extends Node2D
## Every liquid, powder and gas of the running chunks, as one quad. The board's bit planes go to
## the shader as they are, so no script looks at a cell.

const CenoteBoard := preload("../board.gd")
const Core := preload("../world.gd")

## In bytes. The shader has the same number.
const _TEXTURE_WIDTH := 1024
## A cell has one of four grains, which picks its shade.
const _SHADES := {"powder": [1, 0.86, 1.1, 0.94], "still": [1, 0.94, 1.04, 0.97]}
const _GLOW_SHADES: Array[float] = [1, 0.95, 1.06, 1]
const _GAS_OPACITIES: Array[float] = [1, 0.7, 0.85, 0.55]
const _FLAMES: Array[Color] = [
	Color(1, 1, 1), Color(1, 1.45, 1.3), Color(1, 1.9, 3), Color(0.85, 0.55, 0.5)
]

var _world: Core
var _board: CenoteBoard
var _planes: ImageTexture
var _is_stale := true
var _material := ShaderMaterial.new()


func _init(world: Core) -> void:
	_world = world
	_material.shader = preload("liquids.gdshader")
	_material.set_shader_parameter("inks", _inks(world.file.head.liquids))
	material = _material
	world.liquids_updated.connect(_on_liquids_updated)


func _draw() -> void:
	if _board:
		var cells := Rect2i(_board.area.position * 64, _board.area.size * 64)
		draw_rect(cells, Color.WHITE)


func update() -> void:
	var board := _world.board()
	var is_new := board != _board
	if is_new:
		_board = board
		queue_redraw()
	if not board or not (is_new or _is_stale):
		return
	_is_stale = false
	_material.set_shader_parameter("step_number", _world.step_number & 0xFFFF)
	if is_new:
		_planes = ImageTexture.create_from_image(_image_of_planes())
		_material.set_shader_parameter("planes", _planes)
		_material.set_shader_parameter("plane_size", board.vacant.size())
		_material.set_shader_parameter("digits", board.digits.size())
		_material.set_shader_parameter("stride", board.stride)
		_material.set_shader_parameter("corner", Vector2(board.area.position * 64))
	else:
		_planes.update(_image_of_planes())


## A row for each rank: the colours of its four grains, that of its surface, and its flicker.
static func _inks(materials: Array) -> ImageTexture:
	var image := Image.create_empty(6, materials.size() + 1, false, Image.FORMAT_RGBA8)
	for row: Dictionary in materials:
		for grain in 4:
			image.set_pixel(grain, row.rank, _ink(row, grain))
		if row.moves == "liquid":
			image.set_pixel(4, row.rank, Color(row.colour).lightened(0.5))
		if row.flickers:
			image.set_pixel(5, row.rank, Color.WHITE)
	return ImageTexture.create_from_image(image)


static func _ink(row: Dictionary, grain: int) -> Color:
	var colour := Color(row.colour)
	if row.flickers:
		colour *= _FLAMES[grain]
	elif _SHADES.has(row.moves):
		colour *= _SHADES[row.moves][grain]
	elif row.glow and row.moves == "liquid":
		colour *= _GLOW_SHADES[grain]
	return Color(colour, row.opacity * (_GAS_OPACITIES[grain] if row.moves == "gas" else 1.0))


func _on_liquids_updated(_chunk: Vector2i) -> void:
	_is_stale = true


## The plane of free cells, and then the digits of the ranks.
func _image_of_planes() -> Image:
	var bytes := _board.vacant.to_byte_array()
	for plane in _board.digits:
		bytes.append_array(plane.to_byte_array())
	var rows := ceili(float(bytes.size()) / _TEXTURE_WIDTH)
	bytes.resize(rows * _TEXTURE_WIDTH)
	return Image.create_from_data(_TEXTURE_WIDTH, rows, false, Image.FORMAT_R8, bytes)
