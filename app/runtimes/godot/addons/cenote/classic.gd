@tool
extends RefCounted
## The classic model's own rule: liquid that cannot fall steps to a free side.

const CenoteBoard := preload("board.gd")
const CenoteSides := preload("sides.gd")


static func spread(board: CenoteBoard, sides: CenoteSides) -> void:
	var liquid := board.liquid
	var vacant := board.vacant
	var marks := board.marks
	var stride := board.stride
	for i in board.awake:
		if liquid[i]:
			var standing := liquid[i] & ~(marks[i] | vacant[i] << 1 | vacant[i + 1] >> 63 & 1)
			var may_left := standing & vacant[i - stride]
			var may_right := standing & vacant[i + stride]
			if may_left | may_right:
				sides.offer(i, may_left, may_right)
	sides.go(false)
