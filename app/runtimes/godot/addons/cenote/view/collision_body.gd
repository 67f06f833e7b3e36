@tool
extends StaticBody2D
## A body whose shapes follow a list. Those that stay in it are left alone, so a dug cell changes
## only a few, and whatever rests on the others is not disturbed.

var is_one_way := false

## The shape owner of each piece.
var _owners: Dictionary[Variant, int]
var _cell_size: Vector2


func _init() -> void:
	collision_mask = 0


## Each piece is a Rect2i, or a convex PackedVector2Array, in cells.
func cover(pieces: Array, cell_size: Vector2) -> void:
	var before := _owners
	_owners = {}
	for piece: Variant in pieces:
		if cell_size == _cell_size and before.has(piece):
			_owners[piece] = before[piece]
			before.erase(piece)
		else:
			_owners[piece] = _add(piece, cell_size)
	for gone: int in before.values():
		remove_shape_owner(gone)
	_cell_size = cell_size


func _add(piece: Variant, cell_size: Vector2) -> int:
	var id := create_shape_owner(self)
	if piece is Rect2i:
		var box := RectangleShape2D.new()
		# A platform is thin, so that a body has soon dropped through it.
		box.size = Vector2(piece.size.x, 0.25 if is_one_way else piece.size.y) * cell_size
		shape_owner_set_transform(
			id, Transform2D(0, Vector2(piece.position) * cell_size + box.size / 2)
		)
		shape_owner_add_shape(id, box)
	else:
		var polygon := ConvexPolygonShape2D.new()
		polygon.points = Transform2D(0, cell_size, 0, -piece[0] * cell_size) * piece
		shape_owner_set_transform(id, Transform2D(0, piece[0] * cell_size))
		shape_owner_add_shape(id, polygon)
	if is_one_way:
		shape_owner_set_one_way_collision(id, true)
		shape_owner_set_one_way_collision_margin(id, 1)
	return id
