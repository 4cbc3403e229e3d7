# Imports a .tuff file by having tuff-cli export it, with the options of its last export.
@tool
extends EditorSceneFormatImporter

const CLI_SETTING := "filesystem/import/tuff/cli_path"
const COLLIDER_OPTION := "tuff/collider"
const COLLIDERS: PackedStringArray = ["as stored", "none", "auto", "boxes", "mesh", "box"]


func _get_extensions() -> PackedStringArray:
	return ["tuff"]


func _get_import_options(path: String) -> void:
	if path.is_empty() or path.get_extension().to_lower() == "tuff":
		add_import_option_advanced(TYPE_INT, COLLIDER_OPTION, 0, PROPERTY_HINT_ENUM, ",".join(COLLIDERS))


func _import_scene(path: String, flags: int, options: Dictionary) -> Object:
	var source := ProjectSettings.globalize_path(path)
	var info: Variant = JSON.parse_string(_run(path, ["info", source, "--json", "--quiet"]))
	if info == null:
		return null
	var scenes: Array = info.exports.filter(func(name: String) -> bool: return name.trim_prefix("breakable-") in ["glb", "gltf"])
	var last: String = scenes[0] if scenes else "glb"
	var format := last.trim_prefix("breakable-")
	var folder := ProjectSettings.globalize_path("res://.godot/tuff")
	var exported := folder.path_join("%s.%s" % [path.md5_text(), format])
	var arguments: PackedStringArray = ["convert", source, exported, "--to", last, "--stored", "--preset", "godot"]
	if last == format:
		# A scene is one file, and Godot makes its own levels of detail.
		arguments.append_array(["--no-split-layers", "--lods", "0"])
		if options.get(COLLIDER_OPTION, 0) > 0:
			arguments.append_array(["--collider", COLLIDERS[options[COLLIDER_OPTION]]])
	DirAccess.remove_absolute(exported)
	var remarks := _run(path, arguments)
	if not FileAccess.file_exists(exported):
		return null
	print_verbose(remarks)

	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.scene_name = path.get_file().get_basename()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	# Godot's usual 30 samples a second cut the corners of quick motions.
	state.bake_fps = maxf(options.get("animation/fps", 0), 60)
	# Compressed positions open pinholes between tiles.
	var error := document.append_from_file(exported, state, flags | IMPORT_FORCE_DISABLE_MESH_COMPRESSION)
	DirAccess.remove_absolute(exported)
	return document.generate_scene(state, state.bake_fps, false, false) if error == OK else null


# Returns what tuff-cli printed, or after reporting its failure, "null".
func _run(path: String, arguments: PackedStringArray) -> String:
	var program := OS.get_environment("TUFF_CLI")
	if program.is_empty():
		program = EditorInterface.get_editor_settings().get_setting(CLI_SETTING)
	# Unlike OS.execute, this starts no shell, so a file's name is never taken for a command.
	var process := OS.execute_with_pipe(program, arguments, false)
	var printed := PackedByteArray()
	var problems := PackedByteArray()
	var running := not process.is_empty()
	while running:
		running = OS.is_process_running(process.pid)
		printed += _drain(process.stdio)
		problems += _drain(process.stderr)
		OS.delay_msec(2)
	if process.is_empty() or OS.get_process_exit_code(process.pid) != 0:
		var reason := problems.get_string_from_utf8().strip_edges()
		if not reason.contains("tuff-cli: "):
			reason = "\"%s\" cannot be run. Give its path in the editor setting %s." % [program, CLI_SETTING]
		push_error("%s was not imported. %s" % [path, reason])
		return "null"
	return printed.get_string_from_utf8() + problems.get_string_from_utf8()


func _drain(pipe: FileAccess) -> PackedByteArray:
	var all := PackedByteArray()
	var more := pipe.get_buffer(4096)
	while not more.is_empty():
		all += more
		more = pipe.get_buffer(4096)
	return all
