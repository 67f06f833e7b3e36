@tool
extends EditorPlugin
## Opens the example in Godot's editor, and reports its world before and after another export.


func _ready() -> void:
	while EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	var node := EditorInterface.get_edited_scene_root().get_node("CenoteWorld")
	for kind: String in ["crate", "creature"]:
		while node.get_child_count() != 2 or _entity_in(node).kind != kind:
			await get_tree().process_frame
		print("=", JSON.stringify(node.world.width))
		DirAccess.copy_absolute("res://next/world.cenote.bytes", "res://world.cenote.bytes")
	EditorInterface.save_scene_as("res://game/game.tscn", false)
	get_tree().quit()


func _entity_in(node: Node) -> Dictionary:
	return node.get_child(1).get_meta("entity")
