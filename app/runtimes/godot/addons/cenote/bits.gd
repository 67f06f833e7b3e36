@tool
extends RefCounted
## Arithmetic on words. A word has a bit for each of the 64 cells in a column of a chunk, and its
## lowest bit is the bottom cell. So the carry of an addition runs up a stack.
##
## Godot refuses to shift a negative number unless its type is known: keep every word typed.

## All cells but the top one. It makes [code]>> 1[/code] shift a zero in.
const BELOW_TOP := 0x7FFFFFFFFFFFFFFF

const _LOG_2 := log(2.0)
const _STRIDES: PackedInt32Array = [1, 2, 4, 8, 16, 32]


## Which bit is set, in a word that has just one.
static func index(bit: int) -> int:
	return roundi(log(absf(bit)) / _LOG_2)


## The cells of a word from [param row] down. Row 0 is its top, and any other number will do.
static func from_row(row: int) -> int:
	if row <= 0:
		return -1
	return BELOW_TOP >> (row - 1) if row < 64 else 0


## The [param cells] that are [param feet], or stand on them in an unbroken stack.
static func climb(cells: int, feet: int) -> int:
	return ((cells + feet) ^ cells) & cells | feet


## The whole runs of [param cells] that hold any of [param seeds].
static func runs(cells: int, seeds: int) -> int:
	var found := ((cells + seeds) ^ cells) & cells | seeds
	# Downwards there is no carry to help, so the stride doubles instead.
	for stride in _STRIDES:
		found |= cells & found >> stride
		cells &= cells >> stride
	return found


## Gives each cell of word [param i] the bit of the cell beneath it.
static func beneath(plane: PackedInt64Array, i: int) -> int:
	return plane[i] << 1 | plane[i + 1] >> 63 & 1


## Gives each cell of word [param i] the bit of the cell above it.
static func above(plane: PackedInt64Array, i: int) -> int:
	return plane[i] >> 1 & BELOW_TOP | plane[i - 1] << 63


## For each id in a column of a chunk's cells, the word of the cells that hold it.
static func split(cells: PackedInt32Array, column: int) -> Dictionary[int, int]:
	var words: Dictionary[int, int] = {}
	var id := cells[column]
	var left := -1
	for at in range(column + 64, 4096, 64):
		if cells[at] != id:
			var rest := BELOW_TOP >> ((at >> 6) - 1)
			words[id] = words.get(id, 0) | left ^ rest
			left = rest
			id = cells[at]
	words[id] = words.get(id, 0) | left
	return words
