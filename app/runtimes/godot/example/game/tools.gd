extends Node2D
## How the player changes the world: digging, pouring and building.

const Player := preload("player.gd")
const WorldNode := preload("res://addons/cenote/view/world_node.gd")

## In cells.
const _REACH := 12.0
const _LARGEST_HOLLOW := 4000
## In seconds.
const _DIG_TIME := 0.08
const _NOTICE_TIME := 4.0

## Its place among the world's materials and then its blocks.
var _chosen := 0
var _rest := 0.0
var _notice := ""
var _notice_time := 0.0

@onready var _cenote: WorldNode = %CenoteWorld
@onready var _player: Player = %Player


func _physics_process(delta: float) -> void:
	_rest -= delta
	_notice_time -= delta
	if Input.is_action_pressed("put"):
		_put(_aimed_at())
	elif _rest <= 0 and Input.is_action_pressed("dig_ahead"):
		_dig(_ahead())
	elif _rest <= 0 and Input.is_action_pressed("dig"):
		_dig(_aimed_at())
	%Status.text = "Holding %s\n%s" % [_held().name, _notice if _notice_time > 0 else ""]
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	_chosen += int(event.is_action_pressed("next")) - int(event.is_action_pressed("previous"))
	if event.is_action_pressed("fill"):
		var cell := _aimed_at().get_center()
		if not _held().has("moves"):
			notify("Choose a liquid to fill a hollow with.")
		elif _cenote.world.pour(cell.x, cell.y, _held().id, _LARGEST_HOLLOW) == 0:
			notify("Point inside a dry hollow that is not too large.")


func _draw() -> void:
	if _cenote.world:
		var cells := _aimed_at()
		var size := Vector2(cells.size) * _cenote.cell_size
		draw_rect(Rect2(_cenote.position_of(cells.position), size), Color(1, 1, 1, 0.4), false)


func notify(text: String) -> void:
	_notice = text
	_notice_time = _NOTICE_TIME


## The table's row for the material or block that is chosen.
func _held() -> Dictionary:
	var rows: Array = _cenote.world.file.head.liquids + _cenote.world.file.head.blocks
	return rows[posmod(_chosen, rows.size())]


## The cells around the pointer, or as near to it as the player can reach.
func _aimed_at() -> Rect2i:
	var way := get_global_mouse_position() - _player.global_position
	var aim := _player.global_position + way.limit_length(_REACH * _cenote.cell_size.x)
	return Rect2i(_cenote.cell_at(aim), Vector2i.ONE).grow(1)


func _taken_by_player() -> Rect2i:
	var first := _cenote.cell_at(_player.global_position - _player.size * 0.47)
	var last := _cenote.cell_at(_player.global_position + _player.size * 0.47)
	return Rect2i(first, last - first + Vector2i.ONE)


## The cells in the way of where the keys lead.
func _ahead() -> Rect2i:
	if Input.is_action_pressed("down"):
		return _taken_by_player().grow_side(SIDE_BOTTOM, 1)
	var side := SIDE_RIGHT if _player.facing > 0 else SIDE_LEFT
	return _taken_by_player().grow_side(SIDE_TOP, 1).grow_side(side, 2)


func _dig(cells: Rect2i) -> void:
	_rest = _DIG_TIME
	_cenote.world.fill_blocks(cells, 0)
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			if _cenote.world.material_at(x, y).get("moves") in ["powder", "still"]:
				_cenote.world.set_liquid(x, y, 0)


func _put(cells: Rect2i) -> void:
	var world := _cenote.world
	var held := _held()
	var is_fluid: bool = held.get("moves") in ["liquid", "gas"]
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			if not is_fluid and _taken_by_player().has_point(Vector2i(x, y)):
				continue
			if held.has("moves"):
				world.set_liquid(x, y, world.liquid_at(x, y) if world.liquid_at(x, y) else held.id)
			elif not world.block_at(x, y):
				world.set_block(x, y, held.id)
