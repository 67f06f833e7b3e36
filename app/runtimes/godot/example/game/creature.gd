extends "body.gd"
## It wanders, rests, and turns at walls.

## In cells a second. An entity's property of this name would set it.
@export var speed := 3.0

var _walks := false


func _ready() -> void:
	take_shape(get_meta("entity"))


func _physics_process(delta: float) -> void:
	if randf() < 0.7 * delta:
		_walks = randf() < 0.6
	if is_on_wall():
		facing = int(signf(get_wall_normal().x))
	velocity.x = facing * speed * cenote.cell_size.x if _walks else 0.0
	move(1, delta)
	figure.stride = int(2 * position.x / cenote.cell_size.x) % 2 if _walks else 0
