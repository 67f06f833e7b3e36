@tool
extends RefCounted
## The chunks around the focus: 7 x 7 are loaded, and the inner 5 x 5 run.

const RADIUS := 2
## How many cells the focus may stray past a chunk border before the window follows.
const SLACK := 16

## The chunk in the middle.
var centre: Vector2i
## How many chunks run on each side of the centre.
var radius: int


func _init(x: float, y: float, reach: int) -> void:
	centre = Vector2i(floori(x / 64), floori(y / 64))
	radius = reach


## Whether it can stay where it is for this focus.
func holds(x: float, y: float) -> bool:
	return maxf(absf(x - (centre.x + 0.5) * 64), absf(y - (centre.y + 0.5) * 64)) <= 32 + SLACK


func running() -> Rect2i:
	return Rect2i(centre, Vector2i.ONE).grow(radius)


func loaded() -> Rect2i:
	return running().grow(1)


## The chunks that some cells lie in.
static func under(cells: Rect2i) -> Rect2i:
	var first := Vector2i(cells.position.x >> 6, cells.position.y >> 6)
	return Rect2i(first, Vector2i((cells.end.x + 63) >> 6, (cells.end.y + 63) >> 6) - first)


## The places in [param area], row by row, but for those in [param except].
static func keys(area: Rect2i, except := Rect2i()) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			if not except.has_point(Vector2i(x, y)):
				found.append(Vector2i(x, y))
	return found
