extends "stage.gd"
## The scenarios of test_node.py, by name.


func collision() -> void:
	add_world(Vector2(10, 10), {"position": Vector2(300, -70)})
	var events := {"chunk_entered": [], "chunk_left": [], "chunk_updated": []}
	for event: String in events:
		node.connect(event, func(chunk: Vector2i) -> void: events[event].append([chunk.x, chunk.y]))
	await ticks(2)
	report(_solid())
	node.world.fill_blocks(Rect2i(60, 5, 8, 9), 0)
	node.world.set_block(100, 3, 1)
	await ticks(1)
	report(_solid())
	node.target.global_position = node.position_of(Vector2(270, 10))
	await ticks(1)
	report(_solid())
	report(events)


func entities() -> void:
	add_world(Vector2(10, 10))
	node.scenes["Slime"] = _scene_of("var health := 1")
	var made := []
	node.entity_spawned.connect(func(slime: Node, _entity: Dictionary) -> void: made.append(slime))
	for x: int in [10, 500, 10]:
		node.target.position.x = x * 8
		await ticks(1)
		var living := made.filter(func(slime: Variant) -> bool: return is_instance_valid(slime))
		report(living.map(_describe))
		if made.size() == 2:
			made[1].free()


func fields() -> void:
	add_world(Vector2(10, 10))
	var variables := [
		"tint: Color", "route: Array[Vector2i]", "badge: Texture2D", "guards: Dictionary"
	]
	node.behaviour_scenes["still"] = _scene_of("var " + "\nvar ".join(variables))
	await ticks(1)
	var bat := node.node_of(2)
	var shown := [roundi(bat.rotation_degrees), bat.tint.to_html(), bat.route]
	report(shown + [bat.badge.get_width(), node.node_of(bat.guards.id).name])


func example() -> void:
	var game: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(game)
	node = game.get_node("%CenoteWorld")
	for move: Array in JSON.parse_string(arguments[1]):
		await hold(move[0], move[1])
		var places := {}
		for body in node.get_children():
			var place: Vector2 = body.position / node.cell_size
			places[body.name] = [place.x, place.y]
		report(places)


## Reports each time that what it watches changes, until the world's sap is red.
func link() -> void:
	add_world(Vector2(10, 10), {"live_link": arguments[1]})
	node.scenes["crate"] = load("res://game/crate.tscn")
	await node.link_changed
	await ticks(10)
	node.world.set_block(6, 1, 1)
	var seen := []
	while node.world.file.head.liquids[3].colour != "#ff0000":
		var crates := node.get_child_count() - 1
		var now := [node.world.block_at(5, 1), node.world.block_at(6, 1), crates]
		if now != seen:
			seen = now
			report(seen)
		await ticks(0)
	await ticks(2)
	report(_solid()[2].slice(6, 8))


func picture() -> void:
	var frame := SubViewport.new()
	frame.size = Vector2i(int(arguments[1]), int(arguments[2]))
	frame.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(frame)
	add_world(Vector2(64, 32))
	node.reparent(frame)
	for name: String in ["before", "after"]:
		for wait in 20:
			await ticks(0)
			await RenderingServer.frame_post_draw
		frame.get_texture().get_image().save_png("res://%s.png" % name)
		node.world.fill_blocks(Rect2i(60, 20, 8, 9), 0)
		for step in 3:
			node.world.step()


func _scene_of(source: String) -> PackedScene:
	var script := GDScript.new()
	script.source_code = "extends Node2D\n" + source
	script.reload()
	var model := Node2D.new()
	model.set_script(script)
	var scene := PackedScene.new()
	scene.pack(model)
	model.free()
	return scene


func _describe(slime: Node2D) -> Array:
	return [slime.name, slime.position.x / 8, slime.get("health"), slime.can_process()]


## Whether a body would hit the middle of each cell, and of those around the world.
func _solid() -> Array:
	var query := PhysicsPointQueryParameters2D.new()
	var rows := []
	for y in range(-1, node.world.height + 1):
		rows.append([])
		for x in range(-1, node.world.width + 1):
			query.position = node.position_of(Vector2(x + 0.5, y + 0.5))
			rows[-1].append(root.world_2d.direct_space_state.intersect_point(query).size())
	return rows
