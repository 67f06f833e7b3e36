@tool
class_name CenoteFileLoader
extends ResourceFormatLoader
## Makes Godot count a .cenote.bytes file as a resource, so that it goes into an exported game.
## Godot finds this class by itself: there is no plugin to enable and no export filter to set.


func _get_recognized_extensions() -> PackedStringArray:
	return ["bytes"]


func _recognize_path(path: String, _type: StringName) -> bool:
	return path.ends_with(".cenote.bytes")


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if _recognize_path(path, &"") else ""


func _load(_path: String, _original: String, _threads: bool, _cache_mode: int) -> Variant:
	return Resource.new()
