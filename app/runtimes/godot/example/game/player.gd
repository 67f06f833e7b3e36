extends "body.gd"
## The player runs, jumps, swims, climbs ladders and drops through platforms.

const _SHAPE := {"kind": "character", "width": 1.5, "height": 2.75, "facing": 1}
const _RUN_SPEED := 16.0
## How fast the keys change its speed.
const _GRIP := 120.0
const _CLIMB_SPEED := 10.0
const _JUMP_SPEED := 29.0
## The push of swimming up or down, in gravities: enough to dive in magma.
const _STROKE := 2.6
## A jump still counts this long after leaving a ledge, or before landing, in seconds.
const _GRACE := 0.1
## How far it looks for room before it digs some, in cells.
const _SEARCH := 24
const _PASSABLE: Array[String] = ["none", "ladder", "one_way"]
const _PLATFORMS_LAYER := 2

var _climbs := false
var _safe_place: Vector2
var _time_in_air := 0.0
var _time_since_jump_key := INF


func _ready() -> void:
	# Children are ready before their parent, but it has opened its file by now.
	if cenote.world:
		take_shape(_SHAPE)


func _physics_process(delta: float) -> void:
	var run := Input.get_axis("left", "right")
	var is_head_dry := (
		cenote.forces_on(global_position - Vector2(0, size.y / 3), size / 8).liquid == 0
	)
	var swims := forces().liquid != 0 and not (is_on_floor() and is_head_dry)
	facing = int(signf(run)) if run else facing
	var across := cenote.cell_size.x
	velocity.x = move_toward(velocity.x, run * _RUN_SPEED * across, _GRIP * across * delta)
	set_collision_mask_value(_PLATFORMS_LAYER, not Input.is_action_pressed("down"))
	_climb()
	_jump(swims and is_head_dry, delta)
	move(0.0 if _climbs else _weight(swims), delta)
	_check_harm()
	var strides := 1 + int(position.x / across / 1.5) % 2 if run else 0
	figure.stride = strides if is_on_floor() else 1


## Goes to the nearest place with room for it.
func place_near(at: Vector2) -> void:
	var world := cenote.world
	var start := cenote.cell_at(at) - Vector2i.ONE
	var best := start.clamp(Vector2i.ZERO, Vector2i(world.width - 2, world.height - 3))
	var nearest := INF
	for y in range(start.y - _SEARCH, start.y + _SEARCH):
		for x in range(start.x - _SEARCH, start.x + _SEARCH):
			var distance := start.distance_to(Vector2i(x, y))
			if distance < nearest and _has_room(x, y):
				nearest = distance
				best = Vector2i(x, y)
	if nearest == INF:
		world.fill_blocks(Rect2i(best, Vector2i(2, 3)), 0)
	global_position = cenote.position_of(Vector2(best) + Vector2(1, 1.5))
	velocity = Vector2.ZERO
	_safe_place = global_position


func _has_room(left: int, top: int) -> bool:
	for y in range(top, top + 3):
		for x in range(left, left + 2):
			if not cenote.world.contains(x, y) or _shape_at(Vector2i(x, y)) not in _PASSABLE:
				return false
	return true


func _shape_at(at: Vector2i) -> String:
	return cenote.world.block_info_at(at.x, at.y).get("shape", "none")


## A block with the property "damage" sends it back to where it last stood safely.
func _check_harm() -> void:
	if _is_harm_within(0.05):
		place_near(_safe_place)
	elif is_on_floor() and not _is_harm_within(3):
		_safe_place = global_position


func _is_harm_within(cells: float) -> bool:
	var reach := size / 2 + cenote.cell_size * cells
	var first := cenote.cell_at(global_position - reach)
	var last := cenote.cell_at(global_position + reach)
	for y in range(first.y, last.y + 1):
		for x in range(first.x, last.x + 1):
			if cenote.world.block_info_at(x, y).get("properties", {}).get("damage"):
				return true
	return false


func _climb() -> void:
	var way := Input.get_axis("up", "down")
	var feet := cenote.cell_at(global_position + Vector2(0, size.y * 0.47))
	var is_at_ladder := "ladder" in [_shape_at(cell()), _shape_at(feet)]
	if _climbs and not is_at_ladder:
		velocity.y = 0
	_climbs = (
		is_at_ladder and (_climbs or way != 0 and velocity.y >= -_CLIMB_SPEED * cenote.cell_size.y)
	)
	if _climbs:
		velocity.y = way * _CLIMB_SPEED * cenote.cell_size.y


func _jump(is_at_surface: bool, delta: float) -> void:
	_time_in_air = 0.0 if is_on_floor() or _climbs else _time_in_air + delta
	_time_since_jump_key = (
		0.0 if Input.is_action_just_pressed("jump") else _time_since_jump_key + delta
	)
	var leaps_out := is_at_surface and Input.is_action_pressed("jump") and velocity.y <= 0
	if leaps_out or maxf(_time_in_air, _time_since_jump_key) <= _GRACE:
		velocity.y = -_JUMP_SPEED * cenote.cell_size.y
		_time_in_air = INF
		_time_since_jump_key = INF
		_climbs = false


## Falling is brisker than rising, and letting go of the key cuts a jump short.
func _weight(swims: bool) -> float:
	var rises := Input.is_action_pressed("jump") or Input.is_action_pressed("up")
	if swims:
		return 1 + _STROKE * (Input.get_action_strength("down") - float(rises))
	if velocity.y < 0:
		return 1.0 if rises else 3.0
	return 1.5
