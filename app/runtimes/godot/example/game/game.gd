extends Node2D
## An example to take apart: it places the player, keeps the score, and saves and loads.

const Player := preload("player.gd")
const Prop := preload("prop.gd")
const WorldNode := preload("res://addons/cenote/view/world_node.gd")

const _SAVE := "user://game.cenote.save"
## How many rows of cells the camera shows.
const _ROWS_IN_VIEW := 40.0

var score := 0

@onready var _cenote: WorldNode = %CenoteWorld
@onready var _player: Player = %Player
@onready var _camera: Camera2D = %Camera


func _ready() -> void:
	if not _cenote.world:
		%Status.text = "%s: %s." % [_cenote.file, WorldNode.Core.last_error]
		get_tree().paused = true
		return
	_cenote.opened.connect(_fit_camera)
	_cenote.link_changed.connect(_on_link_changed)
	_cenote.entity_spawned.connect(_on_entity_spawned)
	_player.place_near(_cenote.spawn_position())
	_fit_camera()
	_camera.reset_smoothing()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("save"):
		FileAccess.open(_SAVE, FileAccess.WRITE).store_buffer(_cenote.world.save())
		%Tools.notify("Saved to %s" % ProjectSettings.globalize_path(_SAVE))
	elif event.is_action_pressed("restore"):
		if not FileAccess.file_exists(_SAVE):
			%Tools.notify("Nothing has been saved yet.")
		elif _cenote.world.restore(FileAccess.get_file_as_bytes(_SAVE)):
			_player.place_near(_player.global_position)
			%Tools.notify("Loaded.")
		else:
			%Tools.notify("Not loaded: %s." % WorldNode.Core.last_error)


func _on_entity_spawned(node: Node, _entity: Dictionary) -> void:
	if node is Prop:
		node.spoke.connect(%Tools.notify)
		node.collected.connect(_on_collected)


func _on_collected(worth: int) -> void:
	score += worth
	%Score.text = "Score %d" % score


func _on_link_changed(is_linked: bool) -> void:
	%Tools.notify("Linked to the editor." if is_linked else "The link to the editor broke.")


func _fit_camera() -> void:
	var zoom := get_viewport_rect().size.y / _ROWS_IN_VIEW / _cenote.cell_size.y
	_camera.zoom = Vector2.ONE * (roundf(zoom) if zoom > 1 else zoom)
	# A world smaller than the view stays in its middle.
	var size := Vector2(_cenote.world.width, _cenote.world.height) * _cenote.cell_size
	var spare := (get_viewport_rect().size / _camera.zoom - size).max(Vector2.ZERO) / 2
	_camera.limit_left = int(-spare.x)
	_camera.limit_top = int(-spare.y)
	_camera.limit_right = int(size.x + spare.x)
	_camera.limit_bottom = int(size.y + spare.y)
