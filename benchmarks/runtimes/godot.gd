extends SceneTree
## Times the Godot runtime, for benchmarks/runtimes.py. Its arguments: FILE X Y WARMUP STEPS.

const CenoteCore := preload("res://addons/cenote/world.gd")

const _DIGS := 100


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var x := int(arguments[1])
	var y := int(arguments[2])
	var start := Time.get_ticks_usec()
	var world := CenoteCore.open(arguments[0])
	var redo := func(chunk: Vector2i) -> void:
		world.sprites_of(chunk.x, chunk.y)
		world.colliders_of(chunk.x, chunk.y)
	world.set_focus(x, y)
	redo.call(Vector2i(x >> 6, y >> 6))
	var figures := {"open_ms": (Time.get_ticks_usec() - start) / 1000.0}

	for step in int(arguments[3]):
		world.step()
	figures.step_ms = _median_ms(int(arguments[4]), func(_step: int) -> void: world.step())

	world.chunk_updated.connect(redo)
	var dig := func(place: int) -> void:
		var column := x - 50 + place
		world.set_block(column, y, 0 if world.block_at(column, y) else 1)
	figures.dig_ms = _median_ms(_DIGS, dig)
	world.chunk_updated.disconnect(redo)
	print(JSON.stringify(figures))
	quit()


func _median_ms(count: int, work: Callable) -> float:
	var times := PackedInt64Array()
	for number in count:
		var start := Time.get_ticks_usec()
		work.call(number)
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times[count >> 1] / 1000.0
