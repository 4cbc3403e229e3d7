# Casts a ray down from a point, and names the areas that hold some others. See physics.py.
extends "job.gd"


func _work() -> Dictionary:
	var space := place(job.file).get_world_3d().direct_space_state
	await wait(0.1)
	var hit := space.intersect_ray(PhysicsRayQueryParameters3D.create(vector(job.from), vector(job.from) + Vector3.DOWN * 100))
	var areas := []
	for point: Array in job.points:
		var query := PhysicsPointQueryParameters3D.new()
		query.position = vector(point)
		query.collide_with_areas = true
		query.collide_with_bodies = false
		areas.append(space.intersect_point(query).map(func(found: Dictionary) -> String: return found.collider.name))
	return {"floor": hit.position.y if hit else null, "areas": areas}
