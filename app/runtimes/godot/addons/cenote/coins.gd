@tool
extends RefCounted
## Chance that depends only on the seed, the step and the position.
##
## Integers are signed here, so the large factors are written as negative numbers, and each
## right shift is masked to drop the copies of the sign.

## How many numbers of coins each step has to itself.
const PER_STEP := 16384

const _GOLDEN := -0x61C8864680B583EB
const _ROW := -0x3D4D51C2D82B14B1
const _SALT := -0x2917014799A6026D
const _MIX_1 := -0x40A7B892E31B1A47
const _MIX_2 := -0x6B2FB644ECCEEE15


## 64 well-mixed bits for a position.
static func position_hash(x: int, y: int, salt: int) -> int:
	var bits := x * _GOLDEN + y * _ROW + (salt + 1) * _SALT
	bits = (bits ^ (bits >> 30 & 0x3FFFFFFFF)) * _MIX_1
	bits = (bits ^ (bits >> 27 & 0x1FFFFFFFFF)) * _MIX_2
	return bits ^ (bits >> 31 & 0x1FFFFFFFF)


## A fair bit for each cell of a word. [param origin] is the hash of the word's position.
static func flip(origin: int, step: int) -> int:
	var bits := (origin + step * _GOLDEN) * _MIX_1
	bits = (bits ^ (bits >> 32 & 0xFFFFFFFF)) * _MIX_2
	return bits ^ (bits >> 32 & 0xFFFFFFFF)


## Which of a word's [param cells] roll below a threshold. A roll's sixteen digits are the coins
## of the steps from [param first] on.
static func roll(origin: int, first: int, threshold: int, cells: int) -> int:
	if threshold >= 65536:
		return cells
	var succeeded := 0
	for digit in 16:
		var heads := flip(origin, first + digit)
		if threshold >> (15 - digit) & 1:
			succeeded |= cells & ~heads
			cells &= heads
		else:
			cells &= ~heads
		if cells == 0:
			break
	return succeeded


## A number below 65,536 for a position.
static func lot(x: int, y: int, salt: int) -> int:
	return position_hash(x, y, salt) >> 48 & 0xFFFF
