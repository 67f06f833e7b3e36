@tool
extends RefCounted
## The running chunks as bit planes, so that a rule works on 64 cells at once.
##
## A plane is an array of words (see bits.gd), column after column. The word beneath word i is
## i + 1, and the one to its right is i + [member stride]. A rim of words that are never free
## surrounds them, so no rule needs to know about edges.

const CenoteBits := preload("bits.gd")
const CenoteCoins := preload("coins.gd")
const CenoteTables := preload("tables.gd")

const _NEVER := 0x7FFFFFFF

var tables: CenoteTables
## In chunks.
var area: Rect2i
var stride: int
## The number of the step being taken.
var step: int

## The free cells. Every object has a method called "free".
var vacant: PackedInt64Array
var liquid: PackedInt64Array
var powder: PackedInt64Array
var gas: PackedInt64Array
## The binary digits of each drop's rank, lowest first.
var digits: Array[PackedInt64Array]
## The planes that say what a drop is, and so go with it.
var carried: Array[PackedInt64Array]
## A plane for each block that reacts.
var blocks: Dictionary[int, PackedInt64Array]
var marks: PackedInt64Array
## For each word, the hash from which its coins come.
var origins: PackedInt64Array
## The matters that have been on the board.
var present: Dictionary[int, bool]
## The chunks that may hold drops.
var used: Dictionary[Vector2i, bool]

## The words in which something may happen. The rules look at no others.
var awake: PackedInt32Array
## The words that have changed in this step.
var stirred: PackedInt32Array

var _clock := 1
var _awake_for: int
var _awake_until: PackedInt32Array
var _stirred_at: PackedInt32Array
var _around: PackedInt32Array
## For each rank, its bit in each of the carried planes.
var _codes: PackedInt32Array


func _init(rules: CenoteTables, running: Rect2i) -> void:
	tables = rules
	area = running
	stride = area.size.y + 1
	_awake_for = 5 if tables.is_level else 1
	for across: int in [-stride, 0, stride]:
		_around.append_array([across - 1, across, across + 1])
	var size := (area.size.x * 64 + 2) * stride + 1
	for plane: Variant in [vacant, liquid, powder, gas, marks, origins, _awake_until, _stirred_at]:
		plane.resize(size)
	for block in tables.reacting_blocks:
		blocks[block] = new_plane()
	_make_carried_planes()
	# The rim passes for awake already, so it is never listed.
	for i in range(0, size, stride) + range(stride) + range(size - stride, size):
		_awake_until[i] = _NEVER


func new_plane() -> PackedInt64Array:
	var plane := PackedInt64Array()
	plane.resize(vacant.size())
	return plane


## The word that holds a cell.
func word_of(x: int, y: int) -> int:
	return (x - area.position.x * 64 + 1) * stride + (y >> 6) - area.position.y + 1


## A chunk's words, from the left.
func words_of(chunk: Vector2i) -> PackedInt32Array:
	var first := word_of(chunk.x * 64, chunk.y * 64)
	return range(first, first + 64 * stride, stride)


## A word's top cell.
func top_of(i: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(area.position.x * 64 + i / stride - 1, (area.position.y + i % stride - 1) * 64)


## The places of some of a word's cells.
func places(i: int, cells: int) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	var bottom := top_of(i) + Vector2i(0, 63)
	while cells != 0:
		found.append(bottom - Vector2i(0, CenoteBits.index(cells & -cells)))
		cells &= cells - 1
	return found


func rank_at(cell: Vector2i) -> int:
	var i := word_of(cell.x, cell.y)
	var bit := ~cell.y & 63
	var rank := 0
	for digit in digits.size():
		rank |= (digits[digit][i] >> bit & 1) << digit
	return rank


## The cells of a word that hold a material, or a block that reacts.
func cells_of(i: int, matter: int) -> int:
	if matter < 0:
		return blocks[-matter][i]
	var cells := -1
	for plane in digits:
		cells &= plane[i] ^ ((matter & 1) - 1)
		matter >>= 1
	return cells


## A plane that has at least the cells of a matter, to rule most words out at a glance.
func holders(matter: int) -> PackedInt64Array:
	if matter < 0:
		return blocks[-matter]
	var kinds := {"liquid": liquid, "powder": powder, "gas": gas}
	return kinds.get(tables.moves[matter], digits[CenoteBits.index(matter & -matter)])


## The words that hold liquid, awake or not.
func wet_words() -> PackedInt32Array:
	var words := PackedInt32Array()
	for chunk in used:
		for i in words_of(chunk):
			if liquid[i]:
				words.append(i)
	return words


## The cells of a word that hold any material.
func drops(i: int) -> int:
	var cells := 0
	for plane in digits:
		cells |= plane[i]
	return cells


## The cells of word [param i] that outrank the cell one lower in word [param j].
func heavier(i: int, j: int) -> int:
	var cells := 0
	for plane in digits:
		var own := plane[i]
		cells ^= (cells ^ own) & (own ^ (plane[j] << 1 | plane[j + 1] >> 63 & 1))
	return cells


## The drops of a word that their viscosity holds in this step.
func held(i: int) -> int:
	var cells := 0
	for rank in tables.viscosities:
		var viscous := cells_of(i, rank) if present.has(rank) else 0
		if (
			viscous
			and CenoteCoins.lot(top_of(i).x, step, tables.world_seed) < tables.viscosities[rank]
		):
			cells |= viscous
	return cells


## Makes some cells of a word hold just this matter. The caller stirs or wakes it.
func put(i: int, cells: int, matter: int) -> void:
	present[matter] = true
	var code := _codes[maxi(matter, 0)]
	for plane in carried:
		plane[i] = plane[i] | cells if code & 1 else plane[i] & ~cells
		code >>= 1
	for block in blocks:
		var plane := blocks[block]
		plane[i] = plane[i] | cells if block == -matter else plane[i] & ~cells
	vacant[i] = vacant[i] | cells if matter == 0 else vacant[i] & ~cells


## Swaps cells of word [param i] with those level with them in word [param j], unless held.
func swap_across(i: int, j: int, cells: int) -> void:
	if tables.viscosities:
		cells &= ~(held(i) | held(j))
	if cells == 0:
		return
	for plane in carried:
		var differing := (plane[i] ^ plane[j]) & cells
		plane[i] ^= differing
		plane[j] ^= differing
	var emptied := (vacant[i] ^ vacant[j]) & cells
	vacant[i] ^= emptied
	vacant[j] ^= emptied
	if _stirred_at[i] != _clock:
		stir(i)
	if _stirred_at[j] != _clock:
		stir(j)


## Swaps cells of word [param i] with those one lower in word [param j], unless held. Returns the
## cells that were swapped.
func swap_down(i: int, j: int, cells: int) -> int:
	if tables.viscosities:
		cells &= ~(held(i) | held(j) << 1 | (held(j + 1) >> 63 & 1 if cells & 1 else 0))
	if cells == 0:
		return 0
	for plane in carried:
		_swap_down_in(plane, i, j, cells)
	_swap_down_in(vacant, i, j, cells)
	stir(i)
	stir(j)
	if cells & 1:
		stir(j + 1)
	return cells


## Marks the cells beneath some cells of a word.
func mark_beneath(i: int, cells: int) -> void:
	marks[i] |= cells >> 1 & CenoteBits.BELOW_TOP
	marks[i + 1] |= cells << 63


## Notes that a step has changed a word.
func stir(i: int) -> void:
	if _stirred_at[i] != _clock:
		_stirred_at[i] = _clock
		stirred.append(i)
		wake_around(i)


func wake(i: int) -> void:
	if _awake_until[i] == 0:
		awake.append(i)
	_awake_until[i] = _clock + _awake_for


## Whatever a change lets move is within one cell of it, or of one body with such a cell.
func wake_around(i: int) -> void:
	var until := _clock + _awake_for
	for offset in _around:
		var was := _awake_until[i + offset]
		if was < until:
			_awake_until[i + offset] = until
			if was == 0:
				awake.append(i + offset)


## Clears the marks, and lets the words sleep in which nothing has happened lately.
func end_step() -> void:
	for i in stirred:
		marks[i] = 0
	stirred.clear()
	_clock += 1
	var staying := PackedInt32Array()
	for i in awake:
		if _awake_until[i] >= _clock:
			staying.append(i)
		else:
			_awake_until[i] = 0
	awake = staying


func _make_carried_planes() -> void:
	while 1 << digits.size() < tables.ids.size():
		digits.append(new_plane())
	carried.assign(digits)
	_codes = range(tables.ids.size())
	var kinds := {"liquid": liquid, "powder": powder, "gas": gas}
	for kind: String in kinds:
		if kind in tables.moves:
			for rank in _codes.size():
				_codes[rank] |= int(tables.moves[rank] == kind) << carried.size()
			carried.append(kinds[kind])


static func _swap_down_in(plane: PackedInt64Array, i: int, j: int, cells: int) -> void:
	var differing := (plane[i] ^ (plane[j] << 1 | plane[j + 1] >> 63 & 1)) & cells
	plane[i] ^= differing
	plane[j] ^= differing >> 1 & CenoteBits.BELOW_TOP
	plane[j + 1] ^= differing << 63
