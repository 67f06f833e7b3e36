@tool
extends RefCounted
## An entity's properties in Godot's own types.

const CenoteGameFile := preload("game_file.gd")

var _file: CenoteGameFile
var _find_entity: Callable


## [param find_entity] takes an id.
func _init(file: CenoteGameFile, find_entity: Callable) -> void:
	_file = file
	_find_entity = find_entity


## A property that is not among the [param fields] stays as the file has it.
func typed(fields: Array, values: Dictionary) -> Dictionary:
	var found := values.duplicate(true)
	for field: Dictionary in fields:
		var value: Variant = values.get(field.name)
		if value == null:
			found[field.name] = null
		else:
			found[field.name] = value.map(_one.bind(field)) if field.list else _one(value, field)
	return found


func _one(value: Variant, field: Dictionary) -> Variant:
	match field.type:
		"int":
			value = int(value)
		"colour":
			value = Color(value)
		"point":
			value = Vector2i(value[0], value[1])
		"entity":
			var linked: Dictionary = _find_entity.call(int(value))
			value = null if linked.is_empty() else linked
		"tile":
			value = _file.picture(value)
		"record":
			value = typed(field.fields, value)
	return value
