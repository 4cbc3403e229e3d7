# Writes down the triangles, colliders and poses of each file. See imports.py.
extends "job.gd"

const WEIGHTS = [0.3117, 0.3271, 0.3612]


func _work() -> Dictionary:
	var report := {}
	for file: String in job.files:
		var scene := place(file)
		await process_frame
		var seen := {"meshes": [], "triangles": [], "poses": {}, "loops": {}, "weights": WEIGHTS, "metallic": []}
		seen.colliders = all_of(scene, "CollisionShape3D").size()
		seen.bodies = all_of(scene, "StaticBody3D").size()
		seen.markers = {}
		for node: Node3D in all_of(scene, "Node3D"):
			if node.get_meta("extras", {}).has("marker"):
				seen.markers[node.name] = {"at": list(node.global_position), "parent": node.get_parent().get_class()}
		for node: MeshInstance3D in all_of(scene, "MeshInstance3D"):
			seen.meshes.append(node.name)
			seen.triangles += triangles_of(node, job.colours)
			seen.metallic.append(node.mesh.surface_get_material(0).metallic)
		for player: AnimationPlayer in all_of(scene, "AnimationPlayer"):
			for clip in player.get_animation_list():
				seen.loops[clip] = player.get_animation(clip).loop_mode != Animation.LOOP_NONE
				seen.poses[clip] = poses_of(scene, player, clip)
		report[file] = seen
		scene.free()
	return report


func poses_of(scene: Node, player: AnimationPlayer, clip: String) -> Array:
	var poses := []
	player.play(clip)
	for seconds: float in job.times:
		player.seek(seconds, true)
		var corners := []
		for node: MeshInstance3D in all_of(scene, "MeshInstance3D"):
			for triangle: Dictionary in triangles_of(node, false):
				corners += triangle.corners
		poses.append(corners)
	return poses


func triangles_of(node: MeshInstance3D, with_colours: bool) -> Array:
	var triangles := []
	for surface in node.mesh.get_surface_count():
		var arrays := node.mesh.surface_get_arrays(surface)
		var all: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		for first in range(0, all.size(), 3):
			# Godot's triangles run clockwise.
			var indices := [all[first], all[first + 2], all[first + 1]]
			triangles.append({
				"corners": indices.map(func(index: int) -> Array: return list(place_of(node, arrays, index))),
				"mirrored": node.global_basis.determinant() < 0,
				"colour": colour_of(arrays, node.mesh.surface_get_material(surface), indices) if with_colours else [],
			})
	return triangles


func place_of(node: MeshInstance3D, arrays: Array, index: int) -> Vector3:
	var point: Vector3 = arrays[Mesh.ARRAY_VERTEX][index]
	if not node.skin:
		return node.global_transform * point
	var skeleton: Skeleton3D = node.get_node(node.skeleton)
	var bind: int = arrays[Mesh.ARRAY_BONES][index * arrays[Mesh.ARRAY_BONES].size() / arrays[Mesh.ARRAY_VERTEX].size()]
	var bone := skeleton.find_bone(node.skin.get_bind_name(bind))
	return skeleton.global_transform * skeleton.get_bone_global_pose(bone) * node.skin.get_bind_pose(bind) * point


func colour_of(arrays: Array, material: BaseMaterial3D, indices: Array) -> Array:
	var colour := Color.WHITE
	if material.albedo_texture:
		var uv := Vector2.ZERO
		for i in 3:
			uv += arrays[Mesh.ARRAY_TEX_UV][indices[i]] * WEIGHTS[i]
		var image := material.albedo_texture.get_image()
		image.decompress()
		colour = image.get_pixelv(uv * Vector2(image.get_size()))
	elif material.vertex_color_use_as_albedo:
		colour = arrays[Mesh.ARRAY_COLOR][indices[0]]
		colour = colour if material.vertex_color_is_srgb else colour.linear_to_srgb()
	return [255 * colour.r, 255 * colour.g, 255 * colour.b]
