# The base of the scripts that Godot 4 runs. Each reads job.json, and writes what it finds into report.json.
extends SceneTree

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))


func _initialize() -> void:
	await process_frame
	var report: Variant = await _work()
	FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()


func _work() -> Dictionary:
	await process_frame
	return {}


func place(file: String) -> Node3D:
	var resource := load("res://" + file)
	var scene: Node3D = MeshInstance3D.new() if resource is Mesh else resource.instantiate()
	if resource is Mesh:
		scene.mesh = resource
	root.add_child(scene)
	return scene


func all_of(scene: Node, type: String) -> Array[Node]:
	var found := scene.find_children("*", type, true, false)
	if scene.is_class(type):
		found.append(scene)
	return found


func wait(seconds: float) -> void:
	for step in roundi(seconds * 60):
		await physics_frame


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func list(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
