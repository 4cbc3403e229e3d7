# Run by Godot 3: writes down what it made of model.glb. See imports.py.
extends SceneTree

const WEIGHTS = [0.3117, 0.3271, 0.3612]


func all_below(node):
	var found = [node]
	for child in node.get_children():
		found += all_below(child)
	return found


func colour_of(arrays, material, indices):
	if not material.albedo_texture:
		var colour = arrays[Mesh.ARRAY_COLOR][indices[0]]
		return [colour.r8, colour.g8, colour.b8] if material.vertex_color_is_srgb else [-99, -99, -99]
	var uv = Vector2()
	for i in 3:
		uv += arrays[Mesh.ARRAY_TEX_UV][indices[i]] * WEIGHTS[i]
	var image = material.albedo_texture.get_data()
	image.lock()
	var texel = image.get_pixelv(uv * image.get_size())
	return [texel.r8, texel.g8, texel.b8]


func place_of(node, arrays, index):
	var point = arrays[Mesh.ARRAY_VERTEX][index]
	if not node.skin:
		return node.global_transform.xform(point)
	var skeleton = node.get_node(node.skeleton)
	var bind = arrays[Mesh.ARRAY_BONES][4 * index]
	var bone = node.skin.get_bind_bone(bind)
	if bone < 0:
		bone = skeleton.find_bone(node.skin.get_bind_name(bind))
	return (skeleton.global_transform * skeleton.get_bone_global_pose(bone) * node.skin.get_bind_pose(bind)).xform(point)


func triangles_of(node):
	var triangles = []
	for surface in node.mesh.get_surface_count():
		var arrays = node.mesh.surface_get_arrays(surface)
		var all = arrays[Mesh.ARRAY_INDEX]
		for first in range(0, all.size(), 3):
			# Godot's triangles run clockwise.
			var indices = [all[first], all[first + 2], all[first + 1]]
			var corners = []
			for index in indices:
				var point = place_of(node, arrays, index)
				corners.append([point.x, point.y, point.z])
			var colour = colour_of(arrays, node.mesh.surface_get_material(surface), indices)
			triangles.append({"corners": corners, "mirrored": false, "colour": colour})
	return triangles


func corners_of(scene):
	var corners = []
	for node in all_below(scene):
		if node is MeshInstance:
			for triangle in triangles_of(node):
				corners += triangle.corners
	return corners

func _idle(_delta):
	# Asked for first, so that an error below does not leave it running.
	quit()
	var scene = load("res://model.glb").instance()
	root.add_child(scene)
	var seen = {"meshes": [], "colliders": 0, "triangles": [], "poses": {"first": []}, "weights": WEIGHTS}
	for node in all_below(scene):
		if node is MeshInstance:
			seen.meshes.append(node.name)
			seen.triangles += triangles_of(node)
		elif node is CollisionShape and node.get_parent() is StaticBody:
			seen.colliders += 1
	for node in all_below(scene):
		if node is AnimationPlayer and node.get_animation(node.get_animation_list()[0]).loop:
			node.play(node.get_animation_list()[0])
			for seconds in [0.05, 0.15, 0.25]:
				node.seek(seconds, true)
				seen.poses.first.append(corners_of(scene))
	var file = File.new()
	file.open("res://report.json", File.WRITE)
	file.store_string(to_json(seen))
	file.close()
