@tool
class_name CenoteWorld
extends Node2D
## Shows a Cenote world around a target, runs its liquids, and gives it collision.
##
## [codeblock]
## var cell: Vector2i = $CenoteWorld.cell_at(get_global_mouse_position())
## $CenoteWorld.world.set_block(cell.x, cell.y, 0)
## [/codeblock]
## The world's top left corner is at this node. Its children are drawn just in front of the blocks.

## [member world] is new, or has been restored or replaced.
signal opened
## A chunk's blocks or other tiles have changed.
signal chunk_updated(chunk: Vector2i)
## A chunk has begun to run, and has its collision.
signal chunk_entered(chunk: Vector2i)
signal chunk_left(chunk: Vector2i)
## A scene has been made for an entity. It happens once, when its chunk first comes near.
signal entity_spawned(node: Node, entity: Dictionary)
signal link_changed(is_linked: bool)

const CenoteEntities := preload("entities.gd")
const CenoteForces := preload("../forces.gd")
const CenoteGround := preload("ground.gd")
const CenoteLiveLink := preload("../live_link.gd")
const CenotePicture := preload("picture.gd")
const Core := preload("../world.gd")

## Once steps have taken this long in a frame, the liquids slow down and the game does not.
const _STEP_BUDGET_USEC := 8000
## Godot's editor shows at most this many chunks on each side of the middle of its view.
const _EDITOR_RADIUS := 8
const _WATCH_MS := 500

## The exported .cenote.bytes file.
@export_file("*.cenote.bytes") var file := "":
	set(path):
		file = path
		if is_inside_tree():
			_open()
## The world runs around this node. If there is none, around the middle of the view.
@export var target: Node2D
## 0 pauses the liquids.
@export_range(0, 200) var steps_per_second := 50.0
## How many chunks show and run on each side of the target's. The editor's game window has 2.
@export_range(1, 8) var radius := 2
## Whether the world's own background and sky are drawn.
@export var backdrop := true
## The scene for each kind of entity.
@export var scenes: Dictionary[String, PackedScene]
## The scenes of the other kinds, by their behaviour: "still", "body" or "creature".
@export var behaviour_scenes: Dictionary[String, PackedScene]
## The address that Cenote's export dialog shows. A release build ignores it.
@export var live_link := "":
	set(address):
		live_link = address
		_link = null

@export_group("Collision")
@export_flags_2d_physics var collision_layer := 1
## That of one-way platforms. Give them their own, and a body can drop through by masking it out.
@export_flags_2d_physics var platform_layer := 1
## Whether bodies stand on powders and still materials, as they do on blocks.
@export var solid_heaps := true

## The cells. It is null until this node is in the tree with a file that opens.
var world: Core
## A cell's size in pixels.
var cell_size: Vector2

var _picture: CenotePicture
var _ground: CenoteGround
var _entities: CenoteEntities
var _link: CenoteLiveLink
var _refusal := ""
var _steps_due := 0.0
var _stepped_usec := 0
var _checksum := 0
var _watch_at := 0


func _init() -> void:
	# The ground is there before any body moves, and the picture follows the camera's last move.
	process_physics_priority = -100
	process_priority = 100


func _enter_tree() -> void:
	if not world:
		_open()


func _physics_process(delta: float) -> void:
	if not world or Engine.is_editor_hint():
		return
	var focus := to_local(target.global_position) / cell_size if _has_target() else _middle()
	world.set_focus(focus.x, focus.y, radius)
	_steps_due += steps_per_second * delta
	while _steps_due >= 1:
		_steps_due -= 1
		if _stepped_usec < _STEP_BUDGET_USEC:
			var start := Time.get_ticks_usec()
			world.step()
			_stepped_usec += Time.get_ticks_usec() - start
	_ground.update(collision_layer, platform_layer, solid_heaps)
	_entities.update(_scene_for)
	_entities.freeze(_ground.has_chunk)


func _process(delta: float) -> void:
	_stepped_usec = 0
	if Engine.is_editor_hint():
		_follow_editor()
	if not world:
		return
	if live_link and OS.is_debug_build():
		if not _link:
			_link = CenoteLiveLink.new(world, live_link)
			_link.changed.connect(link_changed.emit)
		_link.poll()
	_picture.update(_view(), backdrop, delta)


func _get_configuration_warnings() -> PackedStringArray:
	if world:
		return []
	return [_refusal if file else "Set File to a .cenote.bytes file that Cenote has exported."]


## The cell at a global position.
func cell_at(at: Vector2) -> Vector2i:
	return Vector2i((to_local(at) / cell_size).floor())


## The global position of a point in cells. A cell's middle is at (x + 0.5, y + 0.5).
func position_of(point: Vector2) -> Vector2:
	return to_global(point * cell_size)


## The global position of the first spawn or, if there is none, of where the editor opens.
func spawn_position() -> Vector2:
	for entity in world.entities():
		if entity.kind == "spawn":
			return position_of(Vector2(entity.x, entity.y))
	return position_of(Vector2(world.file.head.home[0], world.file.head.home[1]))


## The buoyancy and drag on a box of some size, around a global position.
func forces_on(centre: Vector2, size: Vector2) -> CenoteForces:
	var corner := to_local(centre - size / 2) / cell_size
	var extent := to_local(centre + size / 2) / cell_size - corner
	return world.forces_on(corner.x, corner.y, extent.x, extent.y)


## The node that was made for an entity's id. Null if it has not come near yet, or has been freed.
func node_of(id: int) -> Node:
	return _entities.node_of(id)


func _scene_for(entity: Dictionary) -> PackedScene:
	for kind in scenes:
		if kind.nocasecmp_to(entity.kind) == 0:
			return scenes[kind]
	return behaviour_scenes.get(world.kind_of(entity).get("behaviour", "still"))


func _open() -> void:
	if world:
		_entities.clear()
		_picture.queue_free()
		_ground.queue_free()
	_link = null
	_checksum = _read_checksum()
	world = Core.open(file) if file else null
	_refusal = "" if world else "%s: %s." % [file, Core.last_error]
	update_configuration_warnings()
	if not world:
		return
	_picture = CenotePicture.new(world)
	_ground = CenoteGround.new(world)
	_entities = CenoteEntities.new(world, self)
	add_child(_picture, false, INTERNAL_MODE_FRONT)
	add_child(_ground, false, INTERNAL_MODE_FRONT)
	_entities.spawned.connect(entity_spawned.emit)
	_ground.entered.connect(chunk_entered.emit)
	_ground.left.connect(chunk_left.emit)
	world.chunk_updated.connect(chunk_updated.emit)
	world.reloaded.connect(_on_reloaded)
	_on_reloaded()


func _on_reloaded() -> void:
	cell_size = world.cell_pixels()
	opened.emit()


func _has_target() -> bool:
	return is_instance_valid(target) and target.is_inside_tree()


## The cells in view.
func _view() -> Rect2:
	var from_cells := get_viewport_transform() * global_transform.scaled_local(cell_size)
	return from_cells.affine_inverse() * Rect2(Vector2.ZERO, get_viewport().size)


func _middle() -> Vector2:
	return _view().get_center()


## Shows what is in the editor's view, and the file again whenever it is exported anew.
func _follow_editor() -> void:
	if Time.get_ticks_msec() >= _watch_at:
		_watch_at = Time.get_ticks_msec() + _WATCH_MS
		if _read_checksum() != _checksum:
			_open()
	if world:
		var seen := _view().intersection(Rect2(0, 0, world.width, world.height))
		var needed := mini(ceili(maxf(seen.size.x, seen.size.y) / 128) + 1, _EDITOR_RADIUS)
		# It grows a ring a frame, so that zooming out does not freeze the editor.
		var next := mini(needed, world.window.radius + 1 if world.window else 1)
		world.set_focus(seen.get_center().x, seen.get_center().y, next)
		_entities.update(_scene_for)


## A file's time is too coarse to tell two exports apart, but a gzip stream ends with its checksum.
func _read_checksum() -> int:
	var opened_file := FileAccess.open(file, FileAccess.READ) if file else null
	if not opened_file or opened_file.get_length() < 8:
		return 0
	opened_file.seek_end(-8)
	return opened_file.get_64()
