# Draws the exported scene through a camera of a new project's size, and saves the picture.
extends SceneTree


func _initialize() -> void:
	var view := SubViewport.new()
	view.size = Vector2i(1152, 648)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	view.add_child(load("res://level.tscn").instantiate())
	var camera := Camera2D.new()
	camera.position = view.size / 2
	view.add_child(camera)
	for frame in 3:
		await RenderingServer.frame_post_draw
	await create_timer(0.2).timeout
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://shown.png")
	quit()
