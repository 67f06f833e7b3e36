@tool
extends RefCounted
## What the player has changed, as a file.

const CenoteChunks := preload("chunks.gd")
const CenoteGameFile := preload("game_file.gd")


static func write(head: Dictionary, chunks: CenoteChunks, step: int) -> PackedByteArray:
	var own := {
		"name": head.name,
		"edition": head.edition,
		"width": int(head.width),
		"height": int(head.height),
		"seed": head.seed,
		"step": step,
	}
	var body := _section("HEAD", JSON.stringify(own).to_utf8_buffer())
	var listed := _changed_numbers(chunks)
	for plane in listed:
		body.append_array(_section("PLAN", _plan(chunks, plane, listed[plane].keys())))
	var bytes := CenoteGameFile.SAVE_MARK.to_ascii_buffer()
	bytes.append_array(PackedInt32Array([CenoteGameFile.VERSION, body.size()]).to_byte_array())
	return bytes + body.compress(FileAccess.COMPRESSION_GZIP)


## Reads a save and checks that it is of the world with these tables. See its [code]error[/code].
static func read(bytes: PackedByteArray, head: Dictionary) -> CenoteGameFile:
	var save := CenoteGameFile.new()
	if save.read(bytes, CenoteGameFile.SAVE_MARK):
		for field: String in ["width", "height", "seed"]:
			if save.head.get(field) != head[field]:
				save.error = "a save of another world: its %s differs" % field
	return save


## Returns the chunks to the data file's, and then to the save's. Materials that have left the
## table since, whose rank is 0, are dropped.
static func apply(save: CenoteGameFile, chunks: CenoteChunks, ranks: PackedByteArray) -> void:
	chunks.revert()
	for plane in save.planes():
		for number in save.numbers(plane):
			var runs := save.record(plane, number)
			if plane == CenoteChunks.LIQUIDS:
				for at in range(1, runs.size(), 3):
					if ranks[runs[at]] == 0:
						runs[at] = 0
			chunks.replace_record(plane, chunks.numbered(number), runs)


## For each plane, a set of chunk numbers. Blocks and liquids are only ever listed together.
static func _changed_numbers(chunks: CenoteChunks) -> Dictionary[int, Dictionary]:
	var listed: Dictionary[int, Dictionary] = {}
	for key in chunks.changed():
		var is_paired := key.z in [CenoteChunks.LIQUIDS, CenoteChunks.BLOCKS]
		for plane: int in [CenoteChunks.LIQUIDS, CenoteChunks.BLOCKS] if is_paired else [key.z]:
			listed.get_or_add(plane, {})[chunks.number_of(Vector2i(key.x, key.y))] = true
	return listed


static func _plan(chunks: CenoteChunks, plane: int, numbers: Array) -> PackedByteArray:
	numbers.sort()
	var index := PackedInt32Array([plane, numbers.size()] + numbers + [0])
	var records := PackedByteArray()
	for number: int in numbers:
		records.append_array(chunks.record(plane, chunks.numbered(number)))
		index.append(records.size())
	return index.to_byte_array() + records


static func _section(tag: String, content: PackedByteArray) -> PackedByteArray:
	return tag.to_ascii_buffer() + PackedInt32Array([content.size()]).to_byte_array() + content
