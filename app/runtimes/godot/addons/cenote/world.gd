@tool
class_name CenoteCore
extends RefCounted
## A Cenote world in a game. It steps to exactly the cells that the editor does.
##
## [codeblock]
## var world := CenoteCore.open("res://caves.cenote.bytes")
## world.set_block(120, 80, 0)
## world.step()
## [/codeblock]
## Lengths are in cells, and y grows down. Outside the world, reading gives 0 and writing does
## nothing. It draws nothing: a [CenoteWorld] node does that.

## A chunk's sprites or colliders may have changed.
signal chunk_updated(chunk: Vector2i)
## A chunk's liquids or other materials may have changed.
signal liquids_updated(chunk: Vector2i)
## A chunk has begun to run around the focus. Its entities are as the editor placed them.
signal chunk_entered(chunk: Vector2i, entities: Array[Dictionary])
signal chunk_left(chunk: Vector2i, entities: Array[Dictionary])
## Any cell may have changed, and the tables and art too.
signal reloaded

const CenoteBoard := preload("board.gd")
const CenoteCavity := preload("cavity.gd")
const CenoteChunks := preload("chunks.gd")
const CenoteColliders := preload("colliders.gd")
const CenoteFields := preload("fields.gd")
const CenoteForces := preload("forces.gd")
const CenoteGameFile := preload("game_file.gd")
const CenoteSave := preload("save.gd")
const CenoteSprites := preload("sprites.gd")
const CenoteStage := preload("stage.gd")
const CenoteTables := preload("tables.gd")
const CenoteWindow := preload("window.gd")

## Why the last file or save was refused.
static var last_error := ""

var width: int
var height: int
## The number of the next step.
var step_number: int
## The tables and the art.
var file: CenoteGameFile
## Null until there is a focus.
var window: CenoteWindow

var _chunks: CenoteChunks
var _tables: CenoteTables
var _stage: CenoteStage
var _sprites: CenoteSprites
var _colliders: Dictionary[Vector2i, Array]
var _updated: Dictionary[Vector2i, bool]


## Opens a .cenote.bytes file. If it cannot, it reports why and returns null.
static func open(path: String) -> CenoteCore:
	if not FileAccess.file_exists(path):
		_refuse("there is no file at %s" % path)
		return null
	var world := new()
	return world if world.replace(FileAccess.get_file_as_bytes(path)) else null


## Call it 50 times a second for the editor's pace.
func step() -> void:
	if running().has_area():
		_stage.run(running())
		for cell in _stage.step(step_number):
			_put_tile(CenoteChunks.BLOCKS, cell.x, cell.y, cell.z)
	step_number += 1
	_announce()


func contains(x: int, y: int) -> bool:
	return x >= 0 and y >= 0 and x < width and y < height


## The size at which a cell is shown.
func cell_pixels() -> Vector2:
	return Vector2(file.head.cell_pixels[0], file.head.cell_pixels[1])


func block_at(x: int, y: int, layer := "blocks") -> int:
	return _chunks.at(_plane_of(layer), x, y) if contains(x, y) else 0


func liquid_at(x: int, y: int) -> int:
	return _stage.liquid_at(x, y) if contains(x, y) else 0


## The table's row for the liquid, powder, gas or still material in a cell. Empty if there is none.
func material_at(x: int, y: int) -> Dictionary:
	return _tables.materials.get(liquid_at(x, y), {})


## The table's row for the block in a cell, with its shape and properties. Empty if there is none.
func block_info_at(x: int, y: int, layer := "blocks") -> Dictionary:
	return _tables.shapes.rows.get(block_at(x, y, layer), {})


## 0 digs. A block that stops liquid removes the liquid in its cell.
func set_block(x: int, y: int, id: int, layer := "blocks") -> void:
	fill_blocks(Rect2i(x, y, 1, 1), id, layer)


## As [method set_block], with one [signal chunk_updated] for each chunk.
func fill_blocks(cells: Rect2i, id: int, layer := "blocks") -> void:
	var plane := _plane_of(layer)
	if id != 0 and not _tables.shapes.rows.has(id):
		push_error("Cenote: no block has the id %d" % id)
	elif plane in _tables.without_cells:
		push_error('Cenote: the layer "%s" has no cells of its own' % layer)
	elif plane > 0:
		for cell in CenoteWindow.keys(cells.intersection(_chunks.bounds)):
			_write(plane, cell.x, cell.y, id)
		_announce()


## 0 removes. Liquid stays out of the blocks that stop it.
func set_liquid(x: int, y: int, id: int) -> void:
	if _is_liquid(id):
		_write(CenoteChunks.LIQUIDS, x, y, id)
		_announce()


## Fills a cavity up to the row of (x, y), if that takes at most [param max_fill] cells. Returns
## how many it filled.
func pour(x: int, y: int, id: int, max_fill: int) -> int:
	if not _is_liquid(id):
		return 0
	var cells := CenoteCavity.gather(Vector2i(x, y), max_fill, _is_free)
	for cell in cells:
		_write(CenoteChunks.LIQUIDS, cell.x, cell.y, id)
	_announce()
	return cells.size()


## -1, and an error, if there is none of that name.
func block_id(name: String) -> int:
	return file.id_of("blocks", name)


## -1, and an error, if there is none of that name.
func liquid_id(name: String) -> int:
	return file.id_of("liquids", name)


## The buoyancy and drag on a box whose top left is (x, y).
func forces_on(x: float, y: float, box_width: float, box_height: float) -> CenoteForces:
	var column := floori(x + box_width / 2)
	var material_in := func(row: int) -> Dictionary: return material_at(column, row)
	return CenoteForces.new(y, box_height, material_in)


## Each cell's number in the atlas, row by row. Read it, but do not change it.
func sprites_of(chunk_x: int, chunk_y: int, layer := "blocks") -> PackedInt32Array:
	return _sprites.of(_plane_of(layer), Vector2i(chunk_x, chunk_y))


## As [method sprites_of], from the back, for any layer: a rule layer has several sprites in a cell.
func stack_of(chunk_x: int, chunk_y: int, layer: String) -> Array[PackedInt32Array]:
	return _sprites.stack_of(_plane_of(layer), Vector2i(chunk_x, chunk_y))


## Does a little of the work of [method stack_of] ahead of time. True once that would be quick.
func prepare(chunk_x: int, chunk_y: int, layer: String) -> bool:
	return _sprites.prepare(_plane_of(layer), Vector2i(chunk_x, chunk_y))


## A chunk's solid blocks, merged into rectangles. Read it, but do not change it.
func colliders_of(chunk_x: int, chunk_y: int) -> Array[Rect2i]:
	var chunk := Vector2i(chunk_x, chunk_y)
	if not _colliders.has(chunk):
		var blocks := _chunks.cells(CenoteChunks.BLOCKS, chunk)
		_colliders[chunk] = CenoteColliders.of_blocks(blocks, _tables.shapes.solid, chunk)
	return _colliders[chunk]


## Rows of its one-way blocks and ladders' tops. They stop only what lands on their top.
func platforms_of(chunk_x: int, chunk_y: int) -> Array[Rect2i]:
	return _tables.shapes.platforms(_chunks, Vector2i(chunk_x, chunk_y))


## Its slopes, half blocks and other outlines, as convex polygons.
func polygons_of(chunk_x: int, chunk_y: int) -> Array[PackedVector2Array]:
	return _tables.shapes.polygons(_chunks, Vector2i(chunk_x, chunk_y))


## A running chunk's still materials and landed powder, merged into rectangles.
func heaps_of(chunk_x: int, chunk_y: int) -> Array[Rect2i]:
	var chunk := Vector2i(chunk_x, chunk_y)
	if not running().has_point(chunk) or not board().used.has(chunk):
		return []
	return CenoteColliders.of_heaps(board(), chunk)


## Each has an id, kind, name, x and y (its centre), width, height, facing, properties and more.
func entities_of(chunk_x: int, chunk_y: int) -> Array[Dictionary]:
	return _chunks.entities(Vector2i(chunk_x, chunk_y))


## The entities of the whole world, such as every spawn.
func entities() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for chunk in _chunks.listed(CenoteChunks.ENTITIES, _chunks.area):
		found.append_array(_chunks.entities(chunk))
	return found


## The entity with an id, in whichever chunk it is. Empty if there is none.
func entity(id: int) -> Dictionary:
	return _chunks.entity(id)


## The table's row for an entity's kind, with its behaviour and fields. Empty if there is none.
func kind_of(placed: Dictionary) -> Dictionary:
	return _tables.kinds.get(placed.kind, {})


## An entity's properties, as colours, cells, entities, textures, arrays and dictionaries.
func fields_of(placed: Dictionary) -> Dictionary:
	var fields: Array = kind_of(placed).get("fields", [])
	return CenoteFields.new(file, entity).typed(fields, placed.properties)


## The chunks that run: all of them, until there is a focus.
func running() -> Rect2i:
	return window.running().intersection(_chunks.area) if window else _chunks.area


## The running chunks as bit planes, for drawing them all at once. Null if there are none.
func board() -> CenoteBoard:
	if not running().has_area():
		return null
	_stage.run(running())
	return _stage.board


## Runs only the 5 x 5 chunks around a cell, or more with a larger radius. Call it every frame.
func set_focus(x: float, y: float, radius := CenoteWindow.RADIUS) -> void:
	if not (window and window.holds(x, y) and window.radius == radius):
		_set_window(CenoteWindow.new(x, y, radius))


func clear_focus() -> void:
	_set_window(null)


## The step, and the chunks that have changed since the data file.
func save() -> PackedByteArray:
	_stage.store()
	return CenoteSave.write(file.head, _chunks, step_number)


## Takes what [method save] gave. If it cannot, it reports why and changes nothing.
func restore(bytes: PackedByteArray) -> bool:
	var saved := CenoteSave.read(bytes, file.head)
	if saved.error:
		return _refuse(saved.error)
	_raise(chunk_left, _entered())
	CenoteSave.apply(saved, _chunks, _tables.ranks)
	_begin(saved.head.step)
	return true


## Becomes the world of another data file, and keeps its focus and connections.
func replace(bytes: PackedByteArray) -> bool:
	var other := CenoteGameFile.new()
	if not other.read(bytes, CenoteGameFile.DATA_MARK):
		return _refuse(other.error)
	_raise(chunk_left, _entered())
	file = other
	width = file.head.width
	height = file.head.height
	_chunks = CenoteChunks.new(file)
	_tables = CenoteTables.new(file.head)
	_sprites = CenoteSprites.new(file.head, _chunks)
	_begin(file.head.step)
	return true


## Applies an edit of the live link.
func apply_edit(message: PackedByteArray) -> void:
	for section in CenoteGameFile.sections_of(message):
		var edit := CenoteGameFile.new()
		edit.add_section(section)
		for plane in edit.planes():
			for number in edit.numbers(plane):
				_apply_record(plane, _chunks.numbered(number), edit.record(plane, number))
	_announce()


static func _refuse(reason: String) -> bool:
	last_error = reason
	push_error("Cenote: " + reason)
	return false


func _begin(first_step: int) -> void:
	step_number = first_step
	_stage = CenoteStage.new(_tables, _chunks)
	_keep_only(Rect2i())
	reloaded.emit()
	_raise(chunk_entered, _entered())


func _apply_record(plane: int, chunk: Vector2i, record: PackedByteArray) -> void:
	if plane == CenoteChunks.ENTITIES:
		var shown := Rect2i(chunk, Vector2i.ONE).intersection(_entered())
		_raise(chunk_left, shown)
		_chunks.replace_record(plane, chunk, record)
		_raise(chunk_entered, shown)
		return
	var ids := CenoteChunks.unpack(record)
	for at in ids.size():
		if ids[at] >= 0:
			_write(plane, chunk.x * 64 + (at & 63), chunk.y * 64 + (at >> 6), ids[at])


func _plane_of(layer: String) -> int:
	return CenoteChunks.BLOCKS if layer == "blocks" else file.id_of("layers", layer)


func _is_liquid(id: int) -> bool:
	if id != 0 and not _tables.materials.has(id):
		push_error("Cenote: no liquid has the id %d" % id)
		return false
	return true


func _is_free(cell: Vector2i) -> bool:
	return contains(cell.x, cell.y) and _is_open(cell.x, cell.y) and not liquid_at(cell.x, cell.y)


func _is_open(x: int, y: int) -> bool:
	return _tables.shapes.porous.has(block_at(x, y))


func _write(plane: int, x: int, y: int, id: int) -> void:
	if not contains(x, y):
		return
	if plane == CenoteChunks.LIQUIDS:
		if _is_open(x, y) and liquid_at(x, y) != id:
			_stage.put(x, y, id, 0)
	elif _chunks.at(plane, x, y) != id:
		if plane == CenoteChunks.BLOCKS:
			var is_porous := _tables.shapes.porous.has(id)
			if not (is_porous and _is_open(x, y)):
				_stage.put(x, y, 0, 0 if is_porous else id)
		_put_tile(plane, x, y, id)


func _put_tile(plane: int, x: int, y: int, id: int) -> void:
	var solid := _tables.shapes.solid
	if plane == CenoteChunks.BLOCKS and solid[id] != solid[_chunks.at(plane, x, y)]:
		_colliders.erase(Vector2i(x >> 6, y >> 6))
	_chunks.put(plane, x, y, id)
	for chunk in _sprites.touch(plane, x, y):
		_updated[chunk] = true


## A listener may change the world again, so each chunk is taken off its list first.
func _announce() -> void:
	for chunk: Vector2i in _updated.keys():
		if _updated.erase(chunk):
			chunk_updated.emit(chunk)
	for chunk: Vector2i in _stage.updated.keys():
		if _stage.updated.erase(chunk):
			liquids_updated.emit(chunk)


func _entered() -> Rect2i:
	return running() if window else Rect2i()


func _raise(event: Signal, area: Rect2i, except := Rect2i()) -> void:
	for chunk in CenoteWindow.keys(area, except):
		event.emit(chunk, _chunks.entities(chunk))


func _set_window(next: CenoteWindow) -> void:
	var before := _entered()
	window = next
	if window:
		_keep_only(window.loaded())
	_raise(chunk_left, before, _entered())
	_raise(chunk_entered, _entered(), before)


func _keep_only(kept: Rect2i) -> void:
	_chunks.keep_only(kept)
	_sprites.keep_only(kept)
	for chunk: Vector2i in _colliders.keys():
		if not kept.has_point(chunk):
			_colliders.erase(chunk)
