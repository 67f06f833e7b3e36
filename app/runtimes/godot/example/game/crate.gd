extends RigidBody2D
## It falls, floats, and goes where the player pushes.

const Body := preload("body.gd")

var _size: Vector2

@onready var _cenote: Body.WorldNode = get_parent()


func _ready() -> void:
	var entity: Dictionary = get_meta("entity")
	_size = Vector2(entity.width, entity.height) * _cenote.cell_size
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = _size - _cenote.cell_size / 16
	var figure := Body.CenoteFigure.new()
	figure.show_entity(_cenote.world, entity)
	add_child(box)
	add_child(figure)


func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
	var forces := _cenote.forces_on(global_position, _size)
	var gravity := Vector2(0, Body.GRAVITY * _cenote.cell_size.y)
	state.linear_velocity = forces.accelerate(state.linear_velocity, gravity, state.step)
