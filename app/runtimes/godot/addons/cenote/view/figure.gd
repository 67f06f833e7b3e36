@tool
extends Sprite2D
## The picture that Cenote shows for a kind of entity. It stands in until a game has its own art.

const CenoteArt := preload("art.gd")
const Core := preload("../world.gd")

## 0 stands still, and the others are strides.
var stride := 0:
	set(number):
		stride = number
		var place: Array = _places[number % _places.size()]
		region_rect = Rect2(place[0], place[1], place[2], place[3])

var _places: Array


## [param entity] needs a kind, a width and height in cells, and a facing.
func show_entity(world: Core, entity: Dictionary) -> void:
	var file := world.file
	if not file.has_meta("figures"):
		file.set_meta("figures", CenoteArt.texture_of(file.figures_png))
	texture = file.get_meta("figures")
	texture_filter = TEXTURE_FILTER_NEAREST
	region_enabled = true
	flip_h = entity.facing < 0
	_places = file.head.figures.get(entity.kind, file.head.figures.marker)
	stride = 0
	scale = Vector2(entity.width, entity.height) * world.cell_pixels() / region_rect.size
