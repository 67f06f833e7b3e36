@tool
extends RefCounted
## A world's atlas, and the material that draws a texture of sprite numbers from it.

const CenoteGameFile := preload("../game_file.gd")

var material := ShaderMaterial.new()
## Each sprite's own number, at its place in the atlas. Draw one pixel of it to draw one sprite.
var numbers: ImageTexture
## The parts of each oversized sprite, as [dx, dy, sprite].
var oversized: Dictionary[int, Array]

var _columns: int
var _animations: Array
## For each sprite, the one that it shows now.
var _frames: PackedFloat32Array
var _frames_texture: ImageTexture


func _init(file: CenoteGameFile) -> void:
	_columns = file.head.atlas_columns
	_animations = file.head.animations
	for row: Dictionary in file.head.oversized:
		oversized[int(row.sprite)] = row.parts
	_frames = range(_columns * ceili(file.head.sprite_count / _columns))
	numbers = ImageTexture.create_from_image(image_of(_frames, _columns))
	_frames_texture = ImageTexture.create_from_image(image_of(_frames, _columns))
	material.shader = preload("tiles.gdshader")
	material.set_shader_parameter("atlas", CenoteGameFile.texture_of(file.atlas_png))
	material.set_shader_parameter("frames", _frames_texture)
	material.set_shader_parameter("columns", _columns)
	material.set_shader_parameter("cell_size", int(file.head.cell_size))


@warning_ignore("integer_division")
static func image_of(values: PackedFloat32Array, width: int) -> Image:
	var bytes := values.to_byte_array()
	return Image.create_from_data(width, values.size() / width, false, Image.FORMAT_RF, bytes)


## A sprite's pixel in [member numbers].
@warning_ignore("integer_division")
func place_of(sprite: int) -> Rect2:
	return Rect2(sprite % _columns, sprite / _columns, 1, 1)


## Shows each animation's frame for a time. No chunk has to be drawn again.
func animate(clock_ms: float) -> void:
	var has_changed := false
	for row: Dictionary in _animations:
		var ends: Array = row.ends
		var frame: float = row.frames[ends.bsearch(fmod(clock_ms, ends[-1]), false)]
		has_changed = has_changed or _frames[row.sprite] != frame
		_frames[row.sprite] = frame
	if has_changed:
		_frames_texture.update(image_of(_frames, _columns))
