@tool
extends RefCounted
## The live link: while you develop, the editor's strokes show in the running game.

## It has connected, or lost its connection.
signal changed(is_linked: bool)

const CenoteGameFile := preload("game_file.gd")
const Core := preload("world.gd")

const _RETRY_MS := 1000
## A whole data file may come as one message.
const _LARGEST_MESSAGE := 1 << 26

var is_linked := false

var _world: Core
var _address: String
var _socket := WebSocketPeer.new()
var _retry_at := 0


## [param address] is as the export dialog shows it.
func _init(world: Core, address: String) -> void:
	_world = world
	_address = address.strip_edges()
	_socket.inbound_buffer_size = _LARGEST_MESSAGE


## Call it every frame.
func poll() -> void:
	_socket.poll()
	while _socket.get_available_packet_count() > 0:
		var message := _socket.get_packet()
		if message.slice(0, 8) == CenoteGameFile.DATA_MARK.to_ascii_buffer():
			_world.replace(message)
		else:
			_world.apply_edit(message)
	var state := _socket.get_ready_state()
	if is_linked != (state == WebSocketPeer.STATE_OPEN):
		is_linked = not is_linked
		changed.emit(is_linked)
	if state == WebSocketPeer.STATE_CLOSED and Time.get_ticks_msec() >= _retry_at:
		_retry_at = Time.get_ticks_msec() + _RETRY_MS
		_socket.connect_to_url("%s&edition=%s" % [_address, _world.file.head.edition])
