# Written by Tuff beside its exports, whose import settings name this script.
# It sets what a glTF or an FBX file has no way to say.
@tool
extends EditorScenePostImport


func _post_import(scene: Node) -> Object:
	# The pieces of a breakable stay together until the game lets them go.
	for piece: RigidBody3D in scene.find_children("*", "RigidBody3D"):
		piece.freeze = true
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		for surface in node.mesh.get_surface_count():
			var material := node.mesh.surface_get_material(surface) as BaseMaterial3D
			if material:
				material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	return scene
