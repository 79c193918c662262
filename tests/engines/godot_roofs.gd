# Run by godot.js inside Godot, on the project with a walked roof and cutaways.
extends "res://walking.gd"


func observe(_plan: Dictionary) -> void:
	var seen := {}
	Engine.time_scale = 0.001
	(await picture("a", [-9, -9])).save_png("res://covered.png")
	Engine.time_scale = 1
	for place: Array in [[3, 2], [3, 4], [6, 5]]:
		var drawn := await picture("a", place)
		var at := Vector2i(world.walker.position)
		var is_seen := func(dy: int) -> bool: return drawn.get_pixel(at.x, at.y + dy) == Color.MAGENTA
		seen["rows at %d,%d" % place] = range(-20, 4).filter(is_seen).size()
	var walks := [[3, 1, Vector2.DOWN], [3, 2, Vector2.UP], [6, 5, Vector2.RIGHT], [6, 7, Vector2.UP]]
	for walk_from: Array in walks:
		await picture("a", walk_from)
		seen["from %d,%d" % walk_from.slice(0, 2)] = await walk(walk_from[2])
	await walk(Vector2.UP)
	seen.on_roof = await walk(Vector2.LEFT)

	await picture("a", [12, 7])
	var cover: Area2D = world.map.get_node("Covers/inn")
	seen.inside = await walk(Vector2.UP)
	seen.faded = cover.modulate.a
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://inside.png")
	await walk(Vector2.DOWN)
	await walk(Vector2.DOWN)
	seen.back = cover.modulate.a
	seen.booth = world.map.get_node("Covers/booth").visible
	print("SEEN ", JSON.stringify(seen))
	quit()
