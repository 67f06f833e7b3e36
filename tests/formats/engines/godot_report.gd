# Loads the exported scene, and writes what the engine made of it to report.json.
extends SceneTree


func _initialize() -> void:
	var scene: Node2D = load(OS.get_cmdline_user_args()[0]).instantiate()
	root.add_child(scene)
	await physics_frame
	await physics_frame
	var report := {"layers": [], "entities": [], "solid": [], "liquids": scene.get_meta("liquids")}
	for layer: TileMapLayer in scene.find_children("*", "TileMapLayer", false):
		report.layers.append(describe(layer))
	for marker: Marker2D in scene.get_node("entities").get_children():
		var facts := ["kind", "name", "properties"].map(func(fact): return marker.get_meta(fact))
		report.entities.append([marker.position.x, marker.position.y] + facts)
	var size: Vector2i = scene.get_meta("size")
	var blocks: TileMapLayer = scene.get_node("blocks")
	var query := PhysicsPointQueryParameters2D.new()
	for y in size.y:
		for x in size.x:
			# Off centre, since a point on the seam of two merged shapes is in neither.
			query.position = blocks.map_to_local(Vector2i(x, y)) + Vector2(0.37, 0.11)
			report.solid.append(
				not scene.get_world_2d().direct_space_state.intersect_point(query).is_empty()
			)
	report.last_row = []
	for x in size.x:
		if blocks.get_cell_source_id(Vector2i(x, size.y - 1)) >= 0:
			var tile := blocks.get_cell_tile_data(Vector2i(x, size.y - 1))
			report.last_row.append(behaviour(tile, blocks.tile_set))
	FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()


func behaviour(tile: TileData, tile_set: TileSet) -> Dictionary:
	var found := {"one_way": [], "data": {}}
	for polygon in tile.get_collision_polygons_count(0):
		found.one_way.append(tile.is_collision_polygon_one_way(0, polygon))
	for layer in tile_set.get_custom_data_layers_count():
		var data: Variant = tile.get_custom_data_by_layer_id(layer)
		found.data[tile_set.get_custom_data_layer_name(layer)] = data
	return found


func describe(layer: TileMapLayer) -> Dictionary:
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
	var cells := []
	for cell in layer.get_used_cells():
		var corner := atlas.get_tile_texture_region(layer.get_cell_atlas_coords(cell)).position
		var tile := layer.get_cell_tile_data(cell)
		cells.append(
			[
				cell.x,
				cell.y,
				corner.x,
				corner.y,
				tile.get_custom_data("block") + tile.get_custom_data("liquid")
			]
		)
	atlas.texture.get_image().save_png("res://texture.png")
	return {
		"name": layer.name, "visible": layer.visible, "opacity": layer.modulate.a, "cells": cells
	}
