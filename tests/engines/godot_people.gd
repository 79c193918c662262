# Run by godot.js inside Godot. It saves pictures of people, and prints their animations as JSON.
extends "res://walking.gd"


func observe(_plan: Dictionary) -> void:
	(await picture("a", [-9, -9])).save_png("res://day.png")
	var sprite: AnimatedSprite2D = world.map.get_node("Entities/baker/Sprite")
	var frames := sprite.sprite_frames
	var seen := {"look": sprite.get_parent().get_meta("look")}
	for side: String in ["north", "east", "south", "west"]:
		var corners := []
		for index in frames.get_frame_count("walk_" + side):
			var region: Rect2 = frames.get_frame_texture("walk_" + side, index).region
			corners.append([region.position.x, region.position.y])
		seen[side] = corners
	seen.speed = frames.get_animation_speed("walk_east")
	sprite.play("walk_east")
	await sprite.frame_changed
	seen.plays = sprite.frame

	world.map.get_node("Ground").tile_set.get_source(0).texture = world.map.get_meta("night")
	var people: Node = load("res://people.gd").new()
	for one: AnimatedSprite2D in world.map.find_children("Sprite"):
		people.show_hour(one, "night")
	people.free()
	await process_frame
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://night.png")
	print("SEEN ", JSON.stringify(seen))
	quit()
