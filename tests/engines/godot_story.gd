# Run by godot.js inside Godot. It saves a picture of each stage, and prints what bodies meet there.
extends SceneTree

var view := SubViewport.new()
var story: Node = load("res://story.gd").new()


func _initialize() -> void:
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	root.add_child(story)
	observe.call_deferred(JSON.parse_string(OS.get_cmdline_user_args()[0]))


func observe(stages: Array) -> void:
	var map: Node2D = load("res://out/godot/a.tscn").instantiate()
	view.add_child(map)
	view.size = map.get_meta("size") * 16
	var seen := []
	for index in stages.size():
		var stage: Dictionary = stages[index]
		# The first stage is the scene as it was shipped.
		if index > 0:
			story.flags = stage.flags
			story.used = stage.used
			story.show_stage(map)
		await save_picture("res://stage%d.png" % index)
		var cells: Array = stage.solid + stage.open
		var warps := map.get_node("Warps").get_children().filter(is_met)
		var cell_of := func(warp: Node) -> Array: return [warp.get_meta("at").x, warp.get_meta("at").y]
		seen.append({"solid": cells.filter(is_solid), "warps": warps.map(cell_of)})
	for lights: Node2D in map.find_children("Lights"):
		lights.show()
	map.get_node("Ground").tile_set.get_source(0).texture = map.get_meta("night")
	await save_picture("res://night.png")
	print("SEEN ", JSON.stringify(seen))
	quit()


func save_picture(path: String) -> void:
	await physics_frame
	await physics_frame
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(path)


func colliders_at(point: Vector2, of_areas: bool) -> Array:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collide_with_areas = of_areas
	query.collide_with_bodies = not of_areas
	return view.find_world_2d().direct_space_state.intersect_point(query)


func is_solid(cell: Array) -> bool:
	return not colliders_at(Vector2(cell[0] * 16 + 8, cell[1] * 16 + 8), false).is_empty()


func is_met(warp: Area2D) -> bool:
	return not colliders_at(warp.position, true).is_empty()
