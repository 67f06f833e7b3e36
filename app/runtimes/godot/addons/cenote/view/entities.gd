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


## [param scene_for] takes an entity, and gives its scene or null.
func update(scene_for: Callable) -> void:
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
				_spawn(entity, scene_for.call(entity))


## [param has_ground] takes a chunk.
func freeze(has_ground: Callable) -> void:
	var chunk_size := _world.cell_pixels() * 64
	for id: int in _nodes.keys():
		if not is_instance_valid(_nodes[id]):
			_nodes.erase(id)
		elif _nodes[id] is Node2D and _nodes[id].is_inside_tree():
			var node: Node2D = _nodes[id]
			var place := _parent.to_local(node.global_position) / chunk_size
			var runs: bool = has_ground.call(Vector2i(place.floor()))
			if runs and _frozen.has(id):
				node.process_mode = _frozen[id]
				_frozen.erase(id)
			elif not runs and not _frozen.has(id):
				_frozen[id] = node.process_mode
				node.process_mode = Node.PROCESS_MODE_DISABLED


## Null if it has not been made yet, or has been freed.
func node_of(id: int) -> Node:
	return _nodes[id] if is_instance_valid(_nodes.get(id)) else null


func clear() -> void:
	for id: int in _placed.keys():
		_remove(id)


func _on_chunk_entered(chunk: Vector2i, entities: Array[Dictionary]) -> void:
	_entered[chunk] = entities


func _remove(id: int) -> void:
	if node_of(id):
		_nodes[id].queue_free()
	_nodes.erase(id)
	_placed.erase(id)
	_frozen.erase(id)


func _spawn(placed: Dictionary, scene: PackedScene) -> void:
	_placed[placed.id] = placed
	var entity := placed.duplicate(true)
	var node: Node
	if Engine.is_editor_hint():
		node = CenoteFigure.new()
		node.show_entity(_world, entity)
	elif scene:
		node = scene.instantiate()
		_set_variables(node, _world.fields_of(entity))
	else:
		return
	_nodes[entity.id] = node
	node.name = entity.name if entity.name else "%s%d" % [entity.kind, entity.id]
	node.set_meta("entity", entity)
	if node is Node2D:
		node.position = Vector2(entity.x, entity.y) * _world.cell_pixels()
		node.rotation_degrees += entity.turn
		for layer: Dictionary in _world.file.head.entity_layers:
			node.visible = node.visible and (layer.visible or layer.id != entity.layer)
	_parent.add_child(node, true)
	spawned.emit(node, entity)


## A value goes to the variable of its name, if the scene's script has one.
static func _set_variables(node: Node, values: Dictionary) -> void:
	for variable in node.get_property_list():
		var value: Variant = values.get(variable.name)
		if value == null or not variable.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			continue
		var own: Variant = node.get(variable.name)
		if own is Array and value is Array:
			# A typed array takes only its own type.
			own = own.duplicate()
			own.assign(value)
			value = own
		node.set(variable.name, value)
