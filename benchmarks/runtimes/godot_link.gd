extends SceneTree
## Plays the example with the live link at the address given. It prints the time once it is linked,
## and then after each frame in which blocks have changed.


func _initialize() -> void:
	var game: Node = load("res://game/game.tscn").instantiate()
	var node := game.get_node("%CenoteWorld")
	node.live_link = OS.get_cmdline_user_args()[0]
	root.add_child(game)
	await node.link_changed
	await create_timer(1).timeout
	while true:
		print("=", Time.get_unix_time_from_system())
		await node.chunk_updated
		await process_frame
