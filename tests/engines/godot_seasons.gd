# Run by godot.js inside Godot. It saves each map in each season, by day and by night.
extends SceneTree

var view := SubViewport.new()
var seasons: Node = load("res://seasons.gd").new()


func _initialize() -> void:
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	root.add_child(seasons)
	# So that the water stays at its first frame.
	Engine.time_scale = 0.001
	observe.call_deferred(JSON.parse_string(OS.get_cmdline_user_args()[0]))


func observe(views: Array) -> void:
	var maps := {}
	for index in views.size():
		var name: String = views[index].map
		if name not in maps:
			maps[name] = load("res://out/godot/%s.tscn" % name).instantiate()
		view.add_child(maps[name])
		view.size = maps[name].get_meta("size") * 16
		for is_night: bool in [true, false]:
			seasons.show_season(maps[name], views[index].season, is_night)
			await process_frame
			await process_frame
			await RenderingServer.frame_post_draw
			var hour := "night" if is_night else "day"
			view.get_texture().get_image().save_png("res://%s%d.png" % [hour, index])
		view.remove_child(maps[name])
	for map: Node in maps.values():
		map.free()
	print("SEEN {}")
	quit()
