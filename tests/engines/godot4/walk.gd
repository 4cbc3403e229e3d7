# Walks Godot's stock capsule from a level's start along a route, with the speed of Godot's own template and no
# jumps. See physics.py.
extends "job.gd"

const SPEED := 5.0


func _work() -> Dictionary:
	var level := place(job.file)
	var player := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.position.y = 1
	player.add_child(shape)
	root.add_child(player)
	player.position = level.find_child("Start").global_position
	var liquids := {}
	for area: Area3D in all_of(level, "Area3D"):
		area.body_entered.connect(func(body: Node) -> void:
			if body == player:
				liquids[area.get_meta("extras").liquid] = list(player.position))

	var reached := 0
	for point: Array in job.route:
		if not await walk_to(player, vector(point)):
			break
		reached += 1
	await move(player, Vector3.ZERO, 60)
	return {"reached": reached, "end": list(player.position), "liquids": liquids}


func walk_to(player: CharacterBody3D, goal: Vector3) -> bool:
	for step in 120 + 60 * player.position.distance_to(goal):
		var way := (goal - player.position) * Vector3(1, 0, 1)
		if way.length() < 0.2:
			return absf(player.position.y - goal.y) < 1
		await move(player, way.normalized() * SPEED, 1)
	return false


func move(player: CharacterBody3D, velocity: Vector3, steps: int) -> void:
	for step in steps:
		await physics_frame
		if not player.is_on_floor():
			player.velocity += player.get_gravity() / 60
		player.velocity = Vector3(velocity.x, player.velocity.y, velocity.z)
		player.move_and_slide()
