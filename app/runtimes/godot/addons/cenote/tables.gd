@tool
extends RefCounted
## The world's materials, reactions and springs, in the form that a step wants.
##
## In a step, what a cell holds is a [i]matter[/i]: a material's rank, a block's id negated, or 0.

const CenoteShapes := preload("shapes.gd")

var shapes: CenoteShapes
## The kinds of entity, by name.
var kinds: Dictionary[String, Dictionary]
## The ids of the image layers and rule layers.
var without_cells: Array[int]
var world_seed: int
var is_level: bool
## The first row of the drain.
var drain_top: int
## The materials by id, as the data file has them.
var materials: Dictionary[int, Dictionary]
## By id. That of an unknown id is 0.
var ranks := PackedByteArray()
## By rank.
var ids := PackedByteArray()
## By rank: "liquid", "powder", "gas" or "still".
var moves := PackedStringArray()
## The thresholds of the viscous materials, by rank.
var viscosities: Dictionary[int, int]
## By the matter that they change, in order.
var changes: Dictionary[int, Array]
## The blocks that some change has as its subject or cause.
var reacting_blocks: Dictionary[int, bool]
## Whether a block may change with no material near it.
var has_dry_changes := false
var springs: Array[CenoteSpring]


## A reaction or a fade. The cause of a fade is 0.
class CenoteChange:
	var number: int
	var cause: int
	var result: int
	var is_sideways: bool
	var chance: int


## A spring or, if it takes, a sink. A sink of rank 0 takes everything.
class CenoteSpring:
	var area: Rect2i
	var rank: int
	var rate: int
	var takes: bool


func _init(head: Dictionary) -> void:
	shapes = CenoteShapes.new(head)
	for row: Dictionary in head.kinds:
		kinds[row.name] = row
	for row: Dictionary in head.layers:
		if row.image or row.rules:
			without_cells.append(int(row.id))
	world_seed = int(head.seed)
	is_level = head.model == "level"
	drain_top = head.height - head.drain_depth
	ranks.resize(256)
	ids.resize(head.liquids.size() + 1)
	moves.resize(ids.size())
	for row: Dictionary in head.liquids:
		var rank: int = row.rank
		materials[int(row.id)] = row
		ranks[row.id] = rank
		ids[rank] = row.id
		moves[rank] = row.moves
		if row.viscosity > 0:
			viscosities[rank] = int(row.viscosity)
	for number: int in head.changes.size():
		_add_change(number, head.changes[number])
	for row: Dictionary in head.springs:
		var spring := CenoteSpring.new()
		spring.area = Rect2i(row.x, row.y, row.width, row.height)
		spring.rank = ranks[row.liquid]
		spring.rate = row.rate
		spring.takes = row.takes
		springs.append(spring)


func _add_change(number: int, row: Dictionary) -> void:
	var change := CenoteChange.new()
	var subject := _matter(row.liquid, row.block)
	change.number = number
	change.cause = _matter(row.touching, row.touching_block)
	change.result = _matter(row.gives_liquid, row.gives_block)
	change.is_sideways = row.sides == "any"
	change.chance = row.chance
	changes.get_or_add(subject, []).append(change)
	for matter: int in [subject, change.cause]:
		if matter < 0:
			reacting_blocks[-matter] = true
	has_dry_changes = has_dry_changes or (subject < 0 and change.cause < 0)


func _matter(liquid: int, block: int) -> int:
	return ranks[liquid] - block
