extends Node2D
## It just shows its picture. What has none, such as a spawn or a zone, stays unseen.

const Body := preload("body.gd")

@onready var _cenote: Body.WorldNode = get_parent()


func _ready() -> void:
	var entity: Dictionary = get_meta("entity")
	var figures: Dictionary = _cenote.world.file.head.figures
	if entity.sprite or (figures.has(entity.kind) and entity.kind not in ["spawn", "marker"]):
		var figure := Body.CenoteFigure.new()
		figure.show_entity(_cenote.world, entity)
		add_child(figure)
