@tool
extends RefCounted
## Makes each entity's scene once, so that what the game moves or frees stays so. Outside the
## running chunks there is no ground to stand on, so it is frozen until they come back.

signal spawned(node: Node, entity: Dictionary)

const CenoteFigure := preload("figure.gd")
const Core := preload("../world.gd")

var _world: Core
var _parent: Node2D
## By id: each entity as it was when its node was made, and the node, which may have been freed.
var _placed: Dictionary[int, Dictionary]
var _nodes: Dictionary[int, Variant]
## The process mode that each frozen node had.
var _frozen: Dictionary[int, Node.ProcessMode]
## The entities that each chunk last had, and those of the chunks that have just come.
var _listed: Dictionary[Vector2i, Array]
var _entered: Dictionary[Vector2i, Array]


func _init(world: Core, parent: Node2D) -> void:
	_world = world
	_parent = parent
	world.chunk_entered.connect(_on_chunk_entered)


func update(scenes: Dictionary[String, PackedScene]) -> void:
	var entered := _entered
	_entered = {}
	# An entity differs or is gone only after an edit in Cenote.
	for chunk in entered:
		for entity: Dictionary in _listed.get(chunk, []):
			if not entered[chunk].has(entity) and _placed.get(entity.id) == entity:
				_remove(entity.id)
		_listed[chunk] = entered[chunk]
	for chunk in entered:
		for entity: Dictionary in entered[chunk]:
			if _placed.get(entity.id) != entity:
				_remove(entity.id)
				_spawn(entity, scenes)
	if not Engine.is_editor_hint():
		_freeze()


func clear() -> void:
	for id: int in _placed.keys():
		_remove(id)


func _on_chunk_entered(chunk: Vector2i, entities: Array[Dictionary]) -> void:
	_entered[chunk] = entities


func _remove(id: int) -> void:
	if is_instance_valid(_nodes.get(id)):
		_nodes[id].queue_free()
	_nodes.erase(id)
	_placed.erase(id)
	_frozen.erase(id)


func _spawn(placed: Dictionary, scenes: Dictionary[String, PackedScene]) -> void:
	_placed[placed.id] = placed
	var entity := placed.duplicate(true)
	var node: Node = CenoteFigure.new() if Engine.is_editor_hint() else _instantiate(entity, scenes)
	if not node:
		return
	_nodes[entity.id] = node
	node.name = entity.name if entity.name else "%s%d" % [entity.kind, entity.id]
	node.set_meta("entity", entity)
	if node is Node2D:
		node.position = Vector2(entity.x, entity.y) * _world.cell_pixels()
	if node is CenoteFigure:
		node.show_entity(_world, entity)
	_parent.add_child(node, true)
	spawned.emit(node, entity)


## A property goes to the variable of its name, if the scene's script has one.
static func _instantiate(entity: Dictionary, scenes: Dictionary[String, PackedScene]) -> Node:
	for kind in scenes:
		if scenes[kind] and kind.nocasecmp_to(entity.kind) == 0:
			var node := scenes[kind].instantiate()
			for variable in node.get_property_list():
				var is_own: bool = variable.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
				if is_own and entity.properties.has(variable.name):
					node.set(variable.name, entity.properties[variable.name])
			return node
	return null


func _freeze() -> void:
	var chunk_size := _world.cell_pixels() * 64
	var running := Rect2(_world.running())
	for id: int in _nodes.keys():
		if not is_instance_valid(_nodes[id]):
			_nodes.erase(id)
		elif _nodes[id] is Node2D and _nodes[id].is_inside_tree():
			var node: Node2D = _nodes[id]
			var runs := running.has_point(_parent.to_local(node.global_position) / chunk_size)
			if runs and _frozen.has(id):
				node.process_mode = _frozen[id]
				_frozen.erase(id)
			elif not runs and not _frozen.has(id):
				_frozen[id] = node.process_mode
				node.process_mode = Node.PROCESS_MODE_DISABLED
