@tool
extends RefCounted
## A data file or a save, checked and cut into its sections.

const DATA_MARK := "CENOTEGM"
const SAVE_MARK := "CENOTESV"
const VERSION := 1

const _HEADER := 16
const _PICTURE_DEFAULTS := {"sheet": 0, "column": 0, "row": 0, "columns": 1, "rows": 1, "image": 0}

## Why the file was refused, or "".
var error := ""
## The tables.
var head: Dictionary
## A PNG of every sprite.
var atlas_png: PackedByteArray
## A PNG for each layer that has an image, by its id.
var images: Dictionary[int, PackedByteArray]

var _figures_png: PackedByteArray
var _figures: Texture2D
var _planes: Dictionary[int, PackedByteArray]
var _numbers: Dictionary[int, PackedInt32Array]


## Reads a whole file, which must begin with [param mark].
func read(bytes: PackedByteArray, mark: String) -> bool:
	if bytes.slice(0, 8) != mark.to_ascii_buffer():
		return _refuse("not a Cenote %s" % ("save" if mark == SAVE_MARK else "game file"))
	if bytes.size() <= _HEADER:
		return _refuse("damaged: it is cut short")
	if bytes.decode_u32(8) > VERSION:
		return _refuse("made by a newer Cenote: export the runtime again with it")
	# A gzip stream ends with its length, so a wrong one is found before it is allocated.
	var length := bytes.decode_u32(12)
	if length != bytes.decode_u32(bytes.size() - 4):
		return _refuse("damaged: it is cut short, or has the wrong length")
	var body := bytes.slice(_HEADER).decompress(length, FileAccess.COMPRESSION_GZIP)
	if body.size() != length:
		return _refuse("damaged: it fails its checksum")
	for section in sections_of(body):
		add_section(section)
	return not head.is_empty() or _refuse("damaged: a section is cut short or missing")


## Cuts a body, or an edit of the live link, into sections with their tags and lengths.
static func sections_of(body: PackedByteArray) -> Array[PackedByteArray]:
	var sections: Array[PackedByteArray] = []
	var at := 0
	while at < body.size():
		if at + 8 > body.size() or at + 8 + body.decode_u32(at + 4) > body.size():
			return []
		sections.append(body.slice(at, at + 8 + body.decode_u32(at + 4)))
		at += sections[-1].size()
	return sections


func add_section(section: PackedByteArray) -> void:
	var content := section.slice(8)
	match section.slice(0, 4).get_string_from_ascii():
		"HEAD":
			var parsed: Variant = JSON.parse_string(content.get_string_from_utf8())
			head = parsed if parsed is Dictionary else {}
		"ATLS":
			atlas_png = content
		"FIGS":
			_figures_png = content
		"IMAG":
			images[content.decode_s32(0)] = content.slice(4)
		"PLAN":
			var plane := content.decode_s32(0)
			_planes[plane] = content
			_numbers[plane] = content.slice(8, 8 + 4 * content.decode_u32(4)).to_int32_array()


## The id of the row of "blocks", "liquids" or "layers" that has a name, or -1.
func id_of(table: String, name: String) -> int:
	for row: Dictionary in head[table]:
		if name.nocasecmp_to(row.name) == 0:
			return row.id
	push_error('Cenote: this world has no %s called "%s"' % [table.trim_suffix("s"), name])
	return -1


## The texture of a picture, as an entity's sprite or a tile field names it. Null if it has none.
func picture(named: Dictionary) -> AtlasTexture:
	var wanted := named.merged(_PICTURE_DEFAULTS)
	for row: Dictionary in head.pictures:
		if _PICTURE_DEFAULTS.keys().all(func(key: String) -> bool: return row[key] == wanted[key]):
			return figure(row.rect)
	return null


## The texture of an [x, y, width, height] among the entities' pictures.
func figure(rect: Array) -> AtlasTexture:
	if not _figures:
		_figures = texture_of(_figures_png)
	var texture := AtlasTexture.new()
	texture.atlas = _figures
	texture.region = Rect2(rect[0], rect[1], rect[2], rect[3])
	return texture


static func texture_of(png: PackedByteArray) -> ImageTexture:
	var image := Image.new()
	image.load_png_from_buffer(png)
	return ImageTexture.create_from_image(image)


func planes() -> Array[int]:
	return _planes.keys()


## The numbers of the chunks that a plane lists, rising.
func numbers(plane: int) -> PackedInt32Array:
	return _numbers.get(plane, PackedInt32Array())


## A chunk's record. That of an empty chunk has no bytes.
func record(plane: int, number: int) -> PackedByteArray:
	var listed := numbers(plane)
	var place := listed.bsearch(number)
	if place == listed.size() or listed[place] != number:
		return PackedByteArray()
	var content := _planes[plane]
	var start := 8 + 4 * (listed.size() + place)
	var first := 12 + 8 * listed.size()
	return content.slice(first + content.decode_u32(start), first + content.decode_u32(start + 4))


func _refuse(reason: String) -> bool:
	error = reason
	return false
