@tool
extends RefCounted
## Outlets in the level model: a hole in a tank lets out the water beside it, not the oil on top.

const CenoteBits := preload("bits.gd")
const CenoteBodies := preload("bodies.gd")
const CenotePressure := preload("pressure.gd")


## Gives the pairs their outlets, and returns those that do not wait.
static func assign(
	bodies: CenoteBodies, pairs: Array[CenotePressure.Pair]
) -> Array[CenotePressure.Pair]:
	var groups: Dictionary[Vector2i, Dictionary] = {}
	for pair in pairs:
		if not pair.is_natural:
			groups.get_or_add(Vector2i(pair.body, pair.wanted), {})[pair.source] = pair
	for group in groups:
		for dy: int in [-1, 1]:
			var offers := _offers(bodies, group.x, group.y, dy)
			if offers:
				_share_out(bodies, offers, groups[group], dy)
				break
	# A drop would be seen to jump into a stranger's midst, which is left to a body with no other move.
	var has_natural: Dictionary[int, bool] = {}
	for pair in pairs:
		if pair.is_natural:
			has_natural[pair.body] = true
	return pairs.filter(
		func(pair: CenotePressure.Pair) -> bool:
			return not pair.waits and (pair.is_natural or not has_natural.has(pair.body))
	)


## The body's submerged cells of a rank that have another liquid above them, or beneath.
static func _offers(bodies: CenoteBodies, number: int, rank: int, dy: int) -> Array[Vector2i]:
	var board := bodies.board
	var body: Dictionary[int, int] = bodies.all[number]
	var offers: Array[Vector2i] = []
	for i in body:
		var own := board.cells_of(i, rank)
		var cells := body[i] & own & CenoteBits.above(bodies.resting, i)
		if cells:
			var others := board.liquid[i] & ~own
			var beyond := board.liquid[i + dy] & ~board.cells_of(i + dy, rank)
			if dy < 0:
				cells &= others >> 1 & CenoteBits.BELOW_TOP | beyond << 63
			else:
				cells &= others << 1 | beyond >> 63 & 1
			offers.append_array(board.places(i, cells))
	offers.sort()
	return offers


## [param group] has the pairs by their sources.
static func _share_out(
	bodies: CenoteBodies, offers: Array[Vector2i], group: Dictionary, dy: int
) -> void:
	var sources := group.keys()
	sources.sort()
	var nearest := offers.bsearch(sources[0])
	for place in sources.size():
		var pair: CenotePressure.Pair = group[sources[place]]
		pair.waits = place >= offers.size()
		if not pair.waits:
			pair.outlet = offers[(nearest + place) % offers.size()]
			var beside := bodies.board.rank_at(pair.outlet + Vector2i(0, dy))
			pair.is_natural = beside == bodies.board.rank_at(pair.source)
