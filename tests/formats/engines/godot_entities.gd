# Loads the exported scene, and writes its bats' properties to report.json, as Godot prints them.
extends SceneTree


func _initialize() -> void:
	var scene: Node2D = load("res://level.tscn").instantiate()
	root.add_child(scene)
	await process_frame
	var bat: Marker2D = get_nodes_in_group("bat")[0]
	var values: Dictionary = bat.get_meta("properties")
	var zone: Marker2D = bat.get_node(values.guards)
	var report := {
		"zone": [str(scene.get_path_to(zone)), var_to_str(zone.get_meta("points"))],
		"badge": var_to_str(values.badge.get_size()),
		"right": var_to_str((bat.transform * Vector2(1, 2)).round()),
		"sprite": bat.get_node("sprite").texture.get_image().get_pixel(4, 6).to_html(),
	}
	for field: String in ["hp", "speed", "awake", "drops", "nest", "route"]:
		report[field] = var_to_str(values[field])
	report.tint = values.tint.to_html()
	report.order = bat.get_node(values.orders[0].target) == zone
	FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()
