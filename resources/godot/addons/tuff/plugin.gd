@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const SceneFinisher := preload("scene_finisher.gd")

var _importer := Importer.new()
var _finisher := SceneFinisher.new()


func _enter_tree() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(Importer.CLI_SETTING):
		settings.set_setting(Importer.CLI_SETTING, "tuff-cli")
	settings.set_initial_value(Importer.CLI_SETTING, "tuff-cli", false)
	settings.add_property_info({"name": Importer.CLI_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})
	add_scene_format_importer_plugin(_importer)
	add_scene_post_import_plugin(_finisher)


func _exit_tree() -> void:
	remove_scene_post_import_plugin(_finisher)
	remove_scene_format_importer_plugin(_importer)
