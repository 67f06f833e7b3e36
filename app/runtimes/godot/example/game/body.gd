extends CharacterBody2D
## What the player and the creatures share: a box that falls, floats and walks up single cells.

const CenoteFigure := preload("res://addons/cenote/view/figure.gd")
const CenoteForces := preload("res://addons/cenote/forces.gd")
const WorldNode := preload("res://addons/cenote/view/world_node.gd")

## As in the editor. Speeds here are in cells a second.
const GRAVITY := 60.0
const FASTEST_FALL := 55.0

## In pixels.
var size: Vector2
var facing := 1
var figure := CenoteFigure.new()

@onready var cenote: WorldNode = get_parent()


## Gives it the box and the picture of an entity.
func take_shape(entity: Dictionary) -> void:
	size = Vector2(entity.width, entity.height) * cenote.cell_size
	facing = entity.facing
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	# A little smaller, so that it fits a gap of just its size.
	box.shape.size = size - cenote.cell_size / 16
	add_child(box)
	add_child(figure)
	figure.show_entity(cenote.world, entity)
	floor_max_angle = deg_to_rad(50)
	floor_snap_length = cenote.cell_size.y / 2
	floor_constant_speed = true


func forces() -> CenoteForces:
	return cenote.forces_on(global_position, size)


## [param weight] is a factor on gravity.
func move(weight: float, delta: float) -> void:
	var acting := forces()
	var gravity := Vector2(0, GRAVITY * cenote.cell_size.y)
	velocity = acting.accelerate(velocity + gravity * (weight - 1) * delta, gravity, delta)
	velocity.y = minf(velocity.y, FASTEST_FALL * cenote.cell_size.y)
	if is_on_floor() or acting.liquid:
		_step_up(Vector2(velocity.x * delta, 0))
	move_and_slide()
	figure.scale.x = facing
	var liquid := cenote.world.material_at(cell().x, cell().y)
	var tint := Color(liquid.colour).lightened(0.5) if liquid else Color.WHITE
	figure.modulate = figure.modulate.lerp(tint, 0.3)


## The cell that its middle is in.
func cell() -> Vector2i:
	return cenote.cell_at(global_position)


func _step_up(ahead: Vector2) -> void:
	var hit := move_and_collide(ahead, true)
	if not hit or hit.get_angle() <= floor_max_angle:
		return
	for share: float in [0.55, 1.05]:
		var rise := Vector2(0, -share * cenote.cell_size.y)
		if not (
			test_move(global_transform, rise) or test_move(global_transform.translated(rise), ahead)
		):
			position += rise
			return
