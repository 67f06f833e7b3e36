@tool
extends RefCounted
## The level model's own rules: heavy liquid sinks, and a body moves its highest cells to lower
## places.

const CenoteBits := preload("bits.gd")
const CenoteBoard := preload("board.gd")
const CenoteBodies := preload("bodies.gd")
const CenoteCoins := preload("coins.gd")
const CenoteOutlets := preload("outlets.gd")
const CenotePressure := preload("pressure.gd")

## Layers take turns to level, and each has had one after this many steps.
const _ROUND := 5
## Slow enough that a surface is seen to flow.
const _SURFACE_SLOWNESS := 3


## Liquid swaps with a lighter one beneath it.
static func sort(board: CenoteBoard) -> void:
	var due: Dictionary[int, int] = {}
	var liquid := board.liquid
	for i in board.awake:
		var cells := liquid[i] & (liquid[i] << 1 | liquid[i + 1] >> 63 & 1)
		cells = cells & board.heavier(i, i) if cells else 0
		if cells:
			board.wake(i)
			# One turn in each pair of steps, so that liquids pass as bubbles and not as stripes.
			var turns := CenoteCoins.flip(board.origins[i], board.step >> 1)
			due[i] = cells & ~board.marks[i] & (turns if board.step & 1 else ~turns)
	for i in due:
		var higher: int = due.get(i - 1, 0)
		var cells: int = due[i]
		board.swap_down(i, i, cells & ~(cells >> 1 & CenoteBits.BELOW_TOP | higher << 63))


## Levels some layers against the lighter ones, and then each body against the air.
static func spread(board: CenoteBoard) -> void:
	if board.awake.is_empty():
		return
	var has_lighter := false
	for rank in board.tables.moves.size():
		if board.tables.moves[rank] == "liquid" and board.present.has(rank):
			if has_lighter and rank % _ROUND == board.step % _ROUND:
				_level_layer(board, rank)
			has_lighter = true
	_level_surfaces(board)


static func _level_layer(board: CenoteBoard, rank: int) -> void:
	var mass := board.new_plane()
	var room := board.new_plane()
	var words := board.wet_words()
	for i in words:
		var heavy := -1
		var digit := 1
		for plane in board.digits:
			heavy = heavy & plane[i] if rank & digit else heavy | plane[i]
			digit += digit
		mass[i] = board.liquid[i] & heavy
		room[i] = board.liquid[i] & ~heavy
	var sources := board.new_plane()
	var has_sources := false
	for i in words:
		var beside := room[i - board.stride] | room[i + board.stride]
		var exposed := mass[i] & (beside | room[i] >> 1 & CenoteBits.BELOW_TOP | room[i - 1] << 63)
		if exposed:
			sources[i] = exposed & board.cells_of(i, rank)
			has_sources = has_sources or sources[i] != 0
	if has_sources:
		for pair in CenotePressure.new(CenoteBodies.new(board, mass, room), sources, 1).pairs():
			if not _is_held(board, [pair.source, pair.opening]):
				_swap(board, pair.source, pair.opening)


static func _level_surfaces(board: CenoteBoard) -> void:
	var bodies := CenoteBodies.new(board, board.liquid, board.vacant)
	var sources := board.new_plane()
	for body in bodies.all:
		for i: int in body:
			sources[i] = ~CenoteBits.above(bodies.resting, i)
	var pairs := CenotePressure.new(bodies, sources, _SURFACE_SLOWNESS).pairs()
	for pair in CenoteOutlets.assign(bodies, pairs):
		if not _is_held(board, [pair.source, pair.outlet]):
			_swap(board, pair.outlet, pair.opening)
			if pair.outlet != pair.source:
				_swap(board, pair.source, pair.outlet)


static func _is_held(board: CenoteBoard, cells: Array[Vector2i]) -> bool:
	if board.tables.viscosities:
		for cell in cells:
			if board.held(board.word_of(cell.x, cell.y)) >> (~cell.y & 63) & 1:
				return true
	return false


static func _swap(board: CenoteBoard, one: Vector2i, other: Vector2i) -> void:
	var i := board.word_of(one.x, one.y)
	var j := board.word_of(other.x, other.y)
	var rank := board.rank_at(one)
	board.put(i, 1 << (~one.y & 63), board.rank_at(other))
	board.put(j, 1 << (~other.y & 63), rank)
	board.stir(i)
	board.stir(j)
