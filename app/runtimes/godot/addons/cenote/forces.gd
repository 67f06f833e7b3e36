@tool
extends RefCounted
## What liquids do to a box. Each liquid down its middle acts by the share that it covers.

## The length of the tick that [member kept] refers to, in seconds.
const TICK := 1.0 / 50

## A box that overlaps a cell by less than this only touches it.
const _SKIN := 0.000001

## Lift, in gravities: a body sinks below 1, and rises above it.
var buoyancy := 0.0
## The share of its velocity that the body keeps in a tick.
var kept := 1.0
## The liquid that most of the body is in, or 0.
var liquid := 0


## [param material_in] takes a row, and gives what the table says of the material there.
func _init(top: float, height: float, material_in: Callable) -> void:
	var largest := 0.0
	for row in range(floori(top + _SKIN), floori(top + height - _SKIN) + 1):
		var material: Dictionary = material_in.call(row)
		if material.get("moves") == "liquid":
			var share := (minf(row + 1, top + height) - maxf(row, top)) / height
			buoyancy += share * material.buoyancy
			kept -= share * (1 - material.velocity_kept)
			if share > largest:
				largest = share
				liquid = material.id


## A velocity after [param delta] seconds of gravity, lift and drag.
func accelerate(velocity: Vector2, gravity: Vector2, delta: float) -> Vector2:
	return (velocity + gravity * (1 - buoyancy) * delta) * pow(kept, delta / TICK)
