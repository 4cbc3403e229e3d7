# Leaves a breakable on a floor, throws a ball at it, and writes down how far its pieces have moved each time.
# See physics.py.
extends "job.gd"


func _work() -> Dictionary:
	var model := place(job.file)
	var box := AABB()
	for mesh: MeshInstance3D in all_of(model, "MeshInstance3D"):
		var own := mesh.global_transform * mesh.get_aabb()
		box = box.merge(own) if box.has_volume() else own
	var ground := add_body(StaticBody3D.new(), WorldBoundaryShape3D.new())
	ground.position.y = box.position.y
	var pieces := all_of(model, "RigidBody3D")
	var homes := pieces.map(func(piece: Node3D) -> Vector3: return piece.global_position)
	var moves := func() -> Array:
		return range(pieces.size()).map(func(i: int) -> float: return homes[i].distance_to(pieces[i].global_position))

	await wait(3)
	var report := {"static": all_of(model, "StaticBody3D").size(), "alone": moves.call()}
	for blow: Array in [["nudged", 2.0], ["struck", 14.0]]:
		var sphere := SphereShape3D.new()
		sphere.radius = 0.2
		var ball: RigidBody3D = add_body(RigidBody3D.new(), sphere)
		ball.mass = 20
		ball.position = box.get_center() + Vector3(0, box.size.y / 4, box.size.z / 2 + 0.4)
		ball.linear_velocity = Vector3(0, 0, -blow[1])
		await wait(3)
		ball.free()
		report[blow[0]] = moves.call()
	report.rounded = all_of(model, "MeshInstance3D").filter(
		func(mesh: MeshInstance3D) -> bool: return mesh.get_blend_shape_count() > 0 and mesh.get_blend_shape_value(0) == 1).size()
	# A body at rest may sink into another by 2 cm, which is more than a splinter's size.
	report.fallen_through = pieces.filter(
		func(piece: Node3D) -> bool: return piece.global_position.y < box.position.y - 0.02).size()
	return report


func add_body(body: PhysicsBody3D, shape: Shape3D) -> PhysicsBody3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	root.add_child(body)
	return body
