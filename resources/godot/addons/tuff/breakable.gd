## A model from Tuff whose pieces hold together by their bonds until it is hit.
##
## It breaks when a rigid body strikes it hard enough, and when you call [method hit]. Of the parts that
## stand on its ground, the largest stays where it is, and the others fall.
class_name TuffBreakable
extends Node3D

## These pieces have just come loose.
signal broke(pieces: Array[RigidBody3D])

## The speed in metres a second at which another body breaks it. With 0, only [method hit] does.
@export var breaking_speed := 5.0
## A body that is lighter than this many kilograms must be faster, so that it has the same energy.
@export var breaking_mass := 1.0
## How far such a blow breaks bonds, as a share of the model's diagonal. A faster one reaches farther.
@export_range(0.0, 1.0) var reach := 0.4

var _pieces: Dictionary[int, RigidBody3D] = {}
var _centres: Dictionary[int, Vector3] = {}
var _grounded: Array[int] = []
# The bonds that are still whole. One between loose pieces also has a joint.
var _bonds: Array[Dictionary] = []
var _diagonal := 0.0
var _middle := Vector3.ZERO


func _ready() -> void:
	var boxes: Dictionary[int, AABB] = {}
	for piece: RigidBody3D in find_children("*", "RigidBody3D", false, false):
		var number := int(piece.get_meta("extras").piece)
		_pieces[number] = piece
		_centres[number] = piece.position
		boxes[number] = piece.transform * _mesh_of(piece).get_aabb()
		piece.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
		# Unlike a static body, a kinematic one reports what strikes it.
		piece.freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC
		piece.freeze = true
		piece.contact_monitor = true
		piece.max_contacts_reported = 4
		piece.body_entered.connect(_on_struck.bind(piece))
	if boxes.is_empty():
		return
	var whole: AABB = boxes.values().reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box))
	_diagonal = whole.size.length()
	_middle = whole.get_center()
	_grounded.assign(boxes.keys().filter(
		func(number: int) -> bool: return boxes[number].position.y < whole.position.y + 0.01 * _diagonal))
	for bond: Dictionary in get_meta("extras").breakable.bonds:
		_bonds.append({
			"first": int(bond.pieces[0]),
			"second": int(bond.pieces[1]),
			"centroid": Vector3(bond.centroid[0], bond.centroid[1], bond.centroid[2]),
		})


## Breaks the bonds within [param radius] of a point of the world, and returns the pieces that come loose.
## Those get [param velocity], and as much again outwards, so that they do not jam.
func hit(point: Vector3, radius: float, velocity := Vector3.ZERO) -> Array[RigidBody3D]:
	if not _pieces.values().any(_reaches.bind(point, radius)):
		return []
	for bond: Dictionary in _bonds.duplicate():
		var gone := not (is_instance_valid(_pieces[bond.first]) and is_instance_valid(_pieces[bond.second]))
		if gone or _place_of(bond).distance_to(point) <= radius:
			_bonds.erase(bond)
			if bond.has("joint"):
				bond.joint.queue_free()

	var islands := _islands()
	var standing := _standing_among(islands)
	var loosened: Array[RigidBody3D] = []
	for island: Array in islands:
		if island == standing:
			continue
		for number: int in island:
			if island.size() == 1:
				_round(_pieces[number])
			if _pieces[number].freeze:
				_pieces[number].freeze = false
				_pieces[number].linear_velocity = velocity + (global_basis * (_centres[number] - _middle)).normalized() * velocity.length()
				loosened.append(_pieces[number])
	for bond in _bonds:
		if not bond.has("joint") and not _pieces[bond.first].freeze:
			bond.joint = _joint_for(bond)
	if not loosened.is_empty():
		broke.emit(loosened)
	return loosened


## Breaks every bond, and lets every piece go.
func shatter(velocity := Vector3.ZERO) -> Array[RigidBody3D]:
	_grounded.clear()
	return hit(global_position, INF, velocity)


func _on_struck(other: Node, piece: RigidBody3D) -> void:
	var state := PhysicsServer3D.body_get_direct_state(piece.get_rid())
	if breaking_speed <= 0 or other is not RigidBody3D or other.get_parent() == self:
		return
	for contact in state.get_contact_count():
		var velocity := state.get_contact_collider_velocity_at_position(contact)
		var force := velocity.length() / breaking_speed * sqrt(other.mass / maxf(other.mass, breaking_mass))
		if state.get_contact_collider_object(contact) == other and force >= 1:
			var radius := reach * _diagonal * global_basis.get_scale().x * sqrt(force)
			# A body cannot be unfrozen while physics reports its contacts.
			hit.call_deferred(state.get_contact_collider_position(contact), radius, velocity * 0.2)
			return


func _reaches(piece: Variant, point: Vector3, radius: float) -> bool:
	if not is_instance_valid(piece):
		return false
	var box: AABB = piece.global_transform * _mesh_of(piece).get_aabb()
	return point.distance_to(point.clamp(box.position, box.end)) <= radius


# A bond goes along with its pieces.
func _place_of(bond: Dictionary) -> Vector3:
	return _pieces[bond.first].to_global(bond.centroid - _centres[bond.first])


# The lists of pieces that hang together.
func _islands() -> Array[Array]:
	var island_of := {}
	for number in _pieces:
		if is_instance_valid(_pieces[number]):
			island_of[number] = [number]
	for bond in _bonds:
		var kept: Array = island_of[bond.first]
		var joined: Array = island_of[bond.second]
		if not is_same(kept, joined):
			kept.append_array(joined)
			for number: int in joined:
				island_of[number] = kept
	var islands: Array[Array] = []
	for number: int in island_of:
		if island_of[number][0] == number:
			islands.append(island_of[number])
	return islands


func _standing_among(islands: Array[Array]) -> Array:
	var standing := []
	var most := 0.0
	for island in islands:
		var mass: float = island.reduce(func(sum: float, number: int) -> float: return sum + _pieces[number].mass, 0.0)
		if mass > most and _pieces[island[0]].freeze and island.any(_grounded.has):
			standing = island
			most = mass
	return standing


func _joint_for(bond: Dictionary) -> Joint3D:
	# All of its axes start locked.
	var joint := Generic6DOFJoint3D.new()
	add_child(joint)
	joint.global_position = _place_of(bond)
	joint.node_a = joint.get_path_to(_pieces[bond.first])
	joint.node_b = joint.get_path_to(_pieces[bond.second])
	return joint


func _mesh_of(piece: RigidBody3D) -> MeshInstance3D:
	return piece.find_children("*", "MeshInstance3D", false, false)[0]


func _round(piece: RigidBody3D) -> void:
	var target := _mesh_of(piece).find_blend_shape_by_name("Rounded")
	if target >= 0:
		_mesh_of(piece).set_blend_shape_value(target, 1.0)
