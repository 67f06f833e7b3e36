@tool
extends RefCounted
## The chance and the noise of rule layers. They depend only on a seed and a position.


## A number below [param sides].
static func roll(salt: int, x: int, y: int, sides: int) -> int:
	if sides == 1:
		return 0
	var bits := (salt + x * 374761393 + y * 668265263) << 32 >> 32
	# The product is a float on purpose: losing its low bits is part of the definition.
	bits = int(float(bits ^ bits >> 13) * 1274126177.0) << 32 >> 32
	return (bits ^ bits >> 16) % sides


## Smooth, from 0 to 765, with hills about [param size] cells wide.
static func noise(salt: int, x: int, y: int, size: int) -> int:
	return 2 * _blend(salt, x, y, size) + _blend(salt + 1, x, y, (size + 1) >> 1)


@warning_ignore("integer_division")
static func _blend(salt: int, x: int, y: int, size: int) -> int:
	var a := posmod(x, size)
	var b := posmod(y, size)
	var column := (x - a) / size
	var row := (y - b) / size
	var upper := roll(salt, column, row, 256) * (size - a) + roll(salt, column + 1, row, 256) * a
	row += 1
	var lower := roll(salt, column, row, 256) * (size - a) + roll(salt, column + 1, row, 256) * a
	return (upper * (size - b) + lower * b) / (size * size)
