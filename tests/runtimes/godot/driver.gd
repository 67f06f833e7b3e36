extends SceneTree
## Answers the conformance suite. tests/runtimes/script.py has the protocol.

const CenoteCore := preload("res://addons/cenote/world.gd")

var _world: CenoteCore
var _folder: String


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	_folder = paths[0].get_base_dir()
	var answers := FileAccess.open(paths[1], FileAccess.WRITE)
	for line in FileAccess.get_file_as_string(paths[0]).split("\n", false):
		var words := line.split(" ")
		var answer: Array = call("_" + words[0], words.slice(1))
		answers.store_line(" ".join(answer))
	answers.close()
	quit()


func _load(words: PackedStringArray) -> Array:
	var world := CenoteCore.open(_folder.path_join(words[0]))
	if not world:
		return ["error", CenoteCore.last_error]
	_world = world
	return ["ok", world.width, world.height, world.step_number]


func _step(words: PackedStringArray) -> Array:
	for step in int(words[0]):
		_world.step()
	return [_world.step_number]


func _block(words: PackedStringArray) -> Array:
	_world.set_block(int(words[0]), int(words[1]), int(words[2]), words[3])
	return ["ok"]


func _liquid(words: PackedStringArray) -> Array:
	_world.set_liquid(int(words[0]), int(words[1]), int(words[2]))
	return ["ok"]


func _pour(words: PackedStringArray) -> Array:
	return [_world.pour(int(words[0]), int(words[1]), int(words[2]), int(words[3]))]


func _focus(words: PackedStringArray) -> Array:
	_world.set_focus(float(words[0]), float(words[1]))
	return ["ok"]


func _unfocus(_words: PackedStringArray) -> Array:
	_world.clear_focus()
	return ["ok"]


func _save(words: PackedStringArray) -> Array:
	FileAccess.open(_folder.path_join(words[0]), FileAccess.WRITE).store_buffer(_world.save())
	return ["ok"]


func _restore(words: PackedStringArray) -> Array:
	if _world.restore(FileAccess.get_file_as_bytes(_folder.path_join(words[0]))):
		return ["ok", _world.step_number]
	return ["error", CenoteCore.last_error]


func _blocks(words: PackedStringArray) -> Array:
	return _cells(words, _world.block_at.bind(words[4]))


func _liquids(words: PackedStringArray) -> Array:
	return _cells(words, _world.liquid_at)


func _sprites(words: PackedStringArray) -> Array:
	return _world.sprites_of(int(words[0]), int(words[1]), words[2])


func _colliders(words: PackedStringArray) -> Array:
	var numbers := []
	for box in _world.colliders_of(int(words[0]), int(words[1])):
		numbers.append_array([box.position.x, box.position.y, box.size.x, box.size.y])
	return numbers


func _platforms(words: PackedStringArray) -> Array:
	var numbers := []
	for run in _world.platforms_of(int(words[0]), int(words[1])):
		numbers.append_array([run.position.x, run.position.y, run.size.x])
	return numbers


func _polygons(words: PackedStringArray) -> Array:
	var numbers := []
	for polygon in _world.polygons_of(int(words[0]), int(words[1])):
		for corner in polygon:
			numbers.append_array([roundi(corner.x * 1024), roundi(corner.y * 1024)])
	return numbers


func _shape(words: PackedStringArray) -> Array:
	var block := _world.block_info_at(int(words[0]), int(words[1]))
	return [block.shape, block.properties.size()] if block else ["none", 0]


func _entities(words: PackedStringArray) -> Array:
	var ids := []
	for entity in _world.entities_of(int(words[0]), int(words[1])):
		ids.append(entity.id)
	ids.sort()
	return ids


func _drawn(words: PackedStringArray) -> Array:
	# Some of it ahead of time, as the node does.
	for call in 3:
		_world.prepare(int(words[0]), int(words[1]), words[2])
	var stack := _world.stack_of(int(words[0]), int(words[1]), words[2])
	var numbers := []
	for at in 4096:
		var sprites := []
		for layer in stack:
			if layer[at]:
				sprites.append(layer[at])
		numbers.append_array([sprites.size()] + sprites)
	return numbers


func _entity(words: PackedStringArray) -> Array:
	var entity := _world.entity(int(words[0]))
	if entity.is_empty():
		return ["none"]
	var numbers := [entity.facing, int(entity.flip_y), roundi(entity.turn * 1000), entity.layer]
	for point: Array in entity.points:
		numbers.append_array([roundi(point[0] * 1000), roundi(point[1] * 1000)])
	return numbers


func _fields(words: PackedStringArray) -> Array:
	var entity := _world.entity(int(words[0]))
	return _told(_world.fields_of(entity), _world.kind_of(entity))


## By the value's own type, so that a wrong one shows.
func _told(value: Variant, field: Dictionary) -> Array:
	var words := []
	match typeof(value):
		TYPE_NIL:
			words = ["none"]
		TYPE_BOOL, TYPE_INT:
			words = [int(value)]
		TYPE_FLOAT:
			words = [roundi(value * 1000)]
		TYPE_STRING:
			words = [value.to_utf8_buffer().size()]
		TYPE_COLOR:
			words = [value.r8, value.g8, value.b8, value.a8]
		TYPE_VECTOR2I:
			words = [value.x, value.y]
		TYPE_OBJECT:
			words = [value.get_width(), value.get_height()]
		TYPE_ARRAY:
			words = ["list", value.size()]
			for item: Variant in value:
				words.append_array(_told(item, field))
		TYPE_DICTIONARY when field.get("type") == "entity":
			words = [value.id, floori(value.x)]
		TYPE_DICTIONARY:
			for inner: Dictionary in field.fields:
				words.append_array(_told(value[inner.name], inner))
	return words


func _forces(words: PackedStringArray) -> Array:
	var box := " ".join(words).split_floats(" ")
	var forces := _world.forces_on(box[0], box[1], box[2], box[3])
	return [roundi(forces.buoyancy * 1e6), roundi(forces.kept * 1e6), forces.liquid]


func _edit(words: PackedStringArray) -> Array:
	_world.apply_edit(FileAccess.get_file_as_bytes(_folder.path_join(words[0])))
	return ["ok"]


func _cells(words: PackedStringArray, read: Callable) -> Array:
	var ids := []
	for y in int(words[3]):
		for x in int(words[2]):
			ids.append(read.call(int(words[0]) + x, int(words[1]) + y))
	return ids
