extends SceneTree
## What the scenarios share. Each prints its findings as lines of JSON, after a "=".

const WorldNode := preload("res://addons/cenote/view/world_node.gd")

var arguments := OS.get_cmdline_user_args()
var node: WorldNode


func _initialize() -> void:
	await process_frame
	await call(arguments[0])
	quit()


func report(finding: Variant) -> void:
	print("=", JSON.stringify(finding))


func ticks(count: int) -> void:
	for tick in count + 1:
		await physics_frame


## A paused world around a cell.
func add_world(focus: Vector2, settings := {}) -> void:
	node = WorldNode.new()
	node.file = "res://world.cenote.bytes"
	node.steps_per_second = 0
	node.target = Node2D.new()
	node.add_child(node.target)
	for setting: String in settings:
		node.set(setting, settings[setting])
	root.add_child(node)
	node.target.position = focus * node.cell_size


func hold(actions: Array, count: int) -> void:
	for action: String in actions:
		Input.action_press(action)
	await ticks(count)
	for action: String in actions:
		Input.action_release(action)
