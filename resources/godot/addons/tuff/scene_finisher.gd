# Gives the nodes of an imported scene what Tuff's extras ask for. It passes over any other scene.
@tool
extends EditorScenePostImportPlugin

const Breakable := preload("breakable.gd")


func _post_process(scene: Node) -> void:
	for node in scene.find_children("*"):
		var extras: Variant = node.get_meta("extras", {})
		if extras is not Dictionary:
			continue
		if extras.get("breakable") is Dictionary and extras.breakable.has("bonds"):
			node.set_script(Breakable)
			for piece: RigidBody3D in node.find_children("*", "RigidBody3D", false):
				piece.freeze = true
		elif extras.get("marker") in ["point", "start"] and node.get_class() == "Node3D":
			var marker := Marker3D.new()
			marker.name = node.name
			marker.transform = node.transform
			marker.set_meta("extras", extras)
			node.replace_by(marker)
			node.free()
