@tool
extends RefCounted
## Moves chunks onto the board as drops come near them, and their liquids back off it.
##
## While a chunk is on the board, the board has its true liquids.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")
const CenoteChunks := preload("chunks.gd")
const CenoteCoins := preload("coins.gd")
const CenoteStep := preload("step.gd")
const CenoteTables := preload("tables.gd")
const CenoteWindow := preload("window.gd")

var board: CenoteBoard
## The chunks whose liquids have changed, for whoever announces them to clear.
var updated: Dictionary[Vector2i, bool]

var _tables: CenoteTables
var _chunks: CenoteChunks
var _step: CenoteStep
var _loaded: Dictionary[Vector2i, bool]
var _unstored: Dictionary[Vector2i, bool]


func _init(tables: CenoteTables, chunks: CenoteChunks) -> void:
	_tables = tables
	_chunks = chunks


## Makes these the running chunks, and wakes them.
func run(area: Rect2i) -> void:
	if board and board.area == area:
		return
	store(area)
	var old := board
	board = CenoteBoard.new(_tables, area)
	_step = CenoteStep.new(board)
	for chunk: Vector2i in _loaded.keys():
		if area.has_point(chunk):
			_copy(old, chunk)
		else:
			_loaded.erase(chunk)
	for chunk in _lively_chunks(old):
		if area.has_point(chunk) and not board.used.has(chunk):
			_use(chunk)
			for i in board.words_of(chunk):
				if _tables.has_dry_changes or board.drops(i):
					board.wake_around(i)


## Takes a step. Returns the cells whose block it has changed, each as (x, y, block).
func step(number: int) -> Array[Vector3i]:
	var new_blocks := _step.take(number)
	var stirred: Dictionary[Vector2i, bool] = {}
	for i in board.stirred:
		stirred[board.top_of(i) / 64] = true
	board.end_step()
	for chunk in stirred:
		_note_change(chunk)
	return new_blocks


func liquid_at(x: int, y: int) -> int:
	if _loaded.has(Vector2i(x >> 6, y >> 6)):
		return _tables.ids[board.rank_at(Vector2i(x, y))]
	return _chunks.at(CenoteChunks.LIQUIDS, x, y)


## Gives a cell a material, or tells of the block that it has been given. One of them is 0.
func put(x: int, y: int, liquid: int, block: int) -> void:
	var chunk := Vector2i(x >> 6, y >> 6)
	if board and board.area.has_point(chunk):
		_note_change(chunk)
		board.put(board.word_of(x, y), 1 << (~y & 63), _tables.ranks[liquid] - block)
		board.wake_around(board.word_of(x, y))
	elif liquid_at(x, y) != liquid:
		_chunks.put(CenoteChunks.LIQUIDS, x, y, liquid)
		updated[chunk] = true


## Writes the changed liquids back to their chunks, but for those in [param except].
func store(except := Rect2i()) -> void:
	for chunk: Vector2i in _unstored.keys():
		if not except.has_point(chunk):
			_unstored.erase(chunk)
			_chunks.replace(CenoteChunks.LIQUIDS, chunk, _liquids_of(chunk))


## The chunks in which something may happen by itself. Some may be listed twice, or not be running.
func _lively_chunks(old: CenoteBoard) -> Array[Vector2i]:
	if _tables.has_dry_changes:
		return CenoteWindow.keys(board.area)
	var found := _chunks.listed(CenoteChunks.LIQUIDS, board.area)
	if old:
		found.append_array(old.used.keys())
	for spring in _tables.springs:
		found.append_array(
			CenoteWindow.keys(CenoteWindow.under(spring.area).intersection(board.area))
		)
	return found


func _note_change(chunk: Vector2i) -> void:
	_use(chunk)
	_unstored[chunk] = true
	updated[chunk] = true


## No drop gets farther in one step than the chunks around its own.
func _use(chunk: Vector2i) -> void:
	if not board.used.has(chunk):
		board.used[chunk] = true
		for near in CenoteWindow.keys(Rect2i(chunk, Vector2i.ONE).grow(1).intersection(board.area)):
			if not _loaded.has(near):
				_load(near)


func _load(chunk: Vector2i) -> void:
	_loaded[chunk] = true
	var blocks := _chunks.cells(CenoteChunks.BLOCKS, chunk)
	var liquids := _chunks.cells(CenoteChunks.LIQUIDS, chunk)
	var is_wet := liquids.count(0) < liquids.size()
	var inside := _chunks.bounds.end - chunk * 64
	for column in mini(64, inside.x):
		var i := board.word_of(chunk.x * 64 + column, chunk.y * 64)
		board.origins[i] = CenoteCoins.position_hash(
			chunk.x * 64 + column, chunk.y, _tables.world_seed
		)
		var by_block := CenoteBits.split(blocks, column)
		for block in by_block:
			if _tables.shapes.porous.has(block):
				board.vacant[i] |= by_block[block] & ~CenoteBits.from_row(inside.y)
			elif board.blocks.has(block):
				board.put(i, by_block[block], -block)
		var open := board.vacant[i]
		if is_wet and open:
			var by_liquid := CenoteBits.split(liquids, column)
			for id in by_liquid:
				if id != 0:
					board.put(i, by_liquid[id] & open, _tables.ranks[id])


func _copy(old: CenoteBoard, chunk: Vector2i) -> void:
	var sources := old.carried + [old.vacant, old.origins] + old.blocks.values()
	var targets := board.carried + [board.vacant, board.origins] + board.blocks.values()
	board.present.merge(old.present)
	for plane in sources.size():
		var source: PackedInt64Array = sources[plane]
		var target: PackedInt64Array = targets[plane]
		var from := old.word_of(chunk.x * 64, chunk.y * 64)
		for i in board.words_of(chunk):
			target[i] = source[from]
			from += old.stride


func _liquids_of(chunk: Vector2i) -> PackedInt32Array:
	var ids := PackedInt32Array()
	ids.resize(4096)
	for i in board.words_of(chunk):
		var drops := board.drops(i)
		while drops:
			var rank := board.rank_at(board.places(i, drops & -drops)[0])
			var cells := board.cells_of(i, rank)
			for cell in board.places(i, cells):
				ids[(cell.y & 63) << 6 | cell.x & 63] = _tables.ids[rank]
			drops &= ~cells
	return ids
