extends Area2D
## It shows its picture, if it has one, and acts when the player touches it.

signal spoke(text: String)
signal collected(worth: int)

const Body := preload("body.gd")
const Player := preload("player.gd")

# The entity's fields of these names arrive by themselves.
var says := ""
var worth := 0
## The entity under which it removes the blocks.
var opens := {}

var _figure := Body.CenoteFigure.new()

@onready var _cenote: Body.WorldNode = get_parent()


func _ready() -> void:
	var entity: Dictionary = get_meta("entity")
	var has_picture: bool = _cenote.world.file.head.figures.has(entity.kind)
	_figure.show_entity(_cenote.world, entity)
	_figure.visible = (
		entity.sprite != null or has_picture and entity.kind not in ["spawn", "marker"]
	)
	add_child(_figure)
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = Vector2(entity.width, entity.height) * _cenote.cell_size
	add_child(box)
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node) -> void:
	if body is not Player:
		return
	if says:
		spoke.emit(says)
	if opens.has("id"):
		var size := Vector2(opens.width, opens.height)
		_cenote.world.fill_blocks(
			Rect2i((Vector2(opens.x, opens.y) - size / 2).round(), size.ceil()), 0
		)
		_figure.scale.x *= -1
		opens = {}
	elif worth > 0:
		collected.emit(worth)
		queue_free()
