@tool
extends RefCounted
## The cells of every plane. A chunk is unpacked when first read, and packed again when let go.

const CenoteGameFile := preload("game_file.gd")

const ENTITIES := -1
const LIQUIDS := 0
const BLOCKS := 1

## The world, in cells.
var bounds: Rect2i
## The world, in chunks.
var area: Rect2i

var _file: CenoteGameFile
# A chunk of a plane is known by (chunk x, chunk y, plane).
var _unpacked: Dictionary[Vector3i, PackedInt32Array]
var _packed: Dictionary[Vector3i, PackedByteArray]
var _changed: Dictionary[Vector3i, bool]
## By id. It is filled when first needed.
var _entity_chunks: Dictionary[int, Vector2i]


func _init(file: CenoteGameFile) -> void:
	_file = file
	bounds = Rect2i(0, 0, file.head.width, file.head.height)
	area = Rect2i(Vector2i.ZERO, (bounds.size + Vector2i(63, 63)) / 64)


func number_of(chunk: Vector2i) -> int:
	return chunk.y * area.size.x + chunk.x


func numbered(number: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(number % area.size.x, number / area.size.x)


## A chunk's 4,096 ids, row by row. They are the chunk's own, not a copy.
func cells(plane: int, chunk: Vector2i) -> PackedInt32Array:
	var key := Vector3i(chunk.x, chunk.y, plane)
	if not _unpacked.has(key):
		_unpacked[key] = unpack(record(plane, chunk) if plane >= 0 else PackedByteArray())
	return _unpacked[key]


## The cell must be in the world.
func at(plane: int, x: int, y: int) -> int:
	return cells(plane, Vector2i(x >> 6, y >> 6))[(y & 63) << 6 | x & 63]


## The ids of a rectangle that overlaps [param box], row by row. Beyond that, the edge cell repeats.
func read(plane: int, rect: Rect2i, box: Rect2i) -> PackedInt32Array:
	var ids := PackedInt32Array()
	var inside := rect.intersection(box)
	for row in range(rect.position.y, rect.end.y):
		var y := clampi(row, box.position.y, box.end.y - 1)
		for before in inside.position.x - rect.position.x:
			ids.append(at(plane, inside.position.x, y))
		var x := inside.position.x
		while x < inside.end.x:
			var start := (y & 63) << 6 | x & 63
			var count := mini(inside.end.x, (x | 63) + 1) - x
			ids.append_array(cells(plane, Vector2i(x >> 6, y >> 6)).slice(start, start + count))
			x += count
		for after in rect.end.x - inside.end.x:
			ids.append(ids[-1])
	return ids


## The cell must be in the world.
func put(plane: int, x: int, y: int, id: int) -> void:
	var chunk_cells := cells(plane, Vector2i(x >> 6, y >> 6))
	chunk_cells[(y & 63) << 6 | x & 63] = id
	_changed[Vector3i(x >> 6, y >> 6, plane)] = true


func replace(plane: int, chunk: Vector2i, ids: PackedInt32Array) -> void:
	var key := Vector3i(chunk.x, chunk.y, plane)
	_unpacked[key] = ids
	_changed[key] = true


func record(plane: int, chunk: Vector2i) -> PackedByteArray:
	var key := Vector3i(chunk.x, chunk.y, plane)
	if not area.has_point(chunk):
		return PackedByteArray()
	if _changed.has(key) and _unpacked.has(key):
		return pack(_unpacked[key])
	return _packed[key] if _packed.has(key) else _file.record(plane, number_of(chunk))


func replace_record(plane: int, chunk: Vector2i, bytes: PackedByteArray) -> void:
	var key := Vector3i(chunk.x, chunk.y, plane)
	_unpacked.erase(key)
	_packed[key] = bytes
	if plane == ENTITIES:
		_entity_chunks.clear()
	else:
		_changed[key] = true


func entities(chunk: Vector2i) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var bytes := record(ENTITIES, chunk)
	if not bytes.is_empty():
		found.assign(JSON.parse_string(bytes.get_string_from_utf8()))
	for each in found:
		for field: String in ["id", "facing", "layer"]:
			each[field] = int(each[field])
	return found


## Empty if there is none with that id.
func entity(id: int) -> Dictionary:
	if _entity_chunks.is_empty():
		for chunk in listed(ENTITIES, area):
			for each in entities(chunk):
				_entity_chunks[each.id] = chunk
	for each: Dictionary in entities(_entity_chunks[id]) if _entity_chunks.has(id) else []:
		if each.id == id:
			return each
	return {}


## The chunks of an area in which a plane may have something.
func listed(plane: int, within: Rect2i) -> Array[Vector2i]:
	var found: Dictionary[Vector2i, bool] = {}
	var numbers := _file.numbers(plane)
	for y in range(within.position.y, within.end.y):
		var first := number_of(Vector2i(within.position.x, y))
		for place in range(numbers.bsearch(first), numbers.bsearch(first + within.size.x)):
			found[numbered(numbers[place])] = true
	for key: Vector3i in _changed.keys() + _packed.keys():
		if key.z == plane and within.has_point(Vector2i(key.x, key.y)):
			found[Vector2i(key.x, key.y)] = true
	return found.keys()


## Each (chunk x, chunk y, plane) that may differ from the data file.
func changed() -> Array[Vector3i]:
	return _changed.keys()


## Returns every cell to the data file's.
func revert() -> void:
	for key in _changed:
		_unpacked.erase(key)
		_packed.erase(key)
	_changed.clear()


func keep_only(kept: Rect2i) -> void:
	for key: Vector3i in _unpacked.keys():
		if not kept.has_point(Vector2i(key.x, key.y)):
			if _changed.has(key):
				_packed[key] = pack(_unpacked[key])
			_unpacked.erase(key)


## The cells that an edit of the live link leaves as they are come out as -1.
static func unpack(runs: PackedByteArray) -> PackedInt32Array:
	var ids := PackedInt32Array()
	ids.resize(4096)
	var start := 0
	for run in range(0, runs.size(), 3):
		var end := start + (runs[run] & 127)
		var id := runs.decode_u16(run + 1) if runs[run] < 128 else -1
		if id != 0:
			for cell in range(start, end):
				ids[cell] = id
		start = end
	return ids


static func pack(ids: PackedInt32Array) -> PackedByteArray:
	var runs := StreamPeerBuffer.new()
	var start := 0
	for end in range(1, 4097):
		if end & 63 == 0 or ids[end] != ids[start]:
			runs.put_u8(end - start)
			runs.put_u16(ids[start])
			start = end
	return runs.data_array
