# Takes a picture for each shot, by a white light that leaves a matte face its own colour. See pictures.py.
extends "job.gd"


func _work() -> Dictionary:
	var view := SubViewport.new()
	view.size = Vector2i(job.size, job.size)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	var camera := Camera3D.new()
	view.add_child(camera)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED

	var report := {}
	for shot: Dictionary in job.shots:
		var scene := place(shot.file)
		if shot.has("height"):
			camera.set_orthogonal(shot.height, 0.05, 500)
		else:
			camera.set_perspective(60, 0.05, 500)
		camera.look_at_from_position(vector(shot.eye), vector(shot.target))
		for frame in 3:
			await RenderingServer.frame_post_draw
		var image := view.get_texture().get_image()
		image.save_png("res://.pictures/%s.png" % shot.name)
		report[shot.name] = RenderingServer.viewport_get_render_info(
			view.get_viewport_rid(), RenderingServer.VIEWPORT_RENDER_INFO_TYPE_VISIBLE,
			RenderingServer.VIEWPORT_RENDER_INFO_DRAW_CALLS_IN_FRAME)
		scene.free()
	return report
