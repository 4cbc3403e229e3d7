"""What the scripts that Blender runs have in common."""

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's importer uses a name that NumPy 1.24 lacks.
numpy.bool = getattr(numpy, "bool_")


def load(source):
    """Gives the meshes that are drawn, and the colliders."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if source.endswith(".obj"):
        bpy.ops.wm.obj_import(filepath=source)
    elif source.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=source, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=source)
    bpy.context.view_layer.update()
    # The importer draws bones with a mesh of its own, which has no material.
    meshes = [thing for thing in bpy.context.scene.objects if thing.type == "MESH" and thing.data.materials]
    return [one for one in meshes if "collider" not in one], [one for one in meshes if "collider" in one]


def render(meshes, path):
    """Gives the picture as rows of RGBA."""
    scene = bpy.context.scene
    points = numpy.array([one.matrix_world @ Vector(corner) for one in meshes for corner in one.bound_box])
    low, high = Vector(points.min(axis=0)), Vector(points.max(axis=0))
    back = Vector((0.55, -1, 0.5)).normalized()
    bpy.ops.object.camera_add(location=(low + high) / 2 + back * 1.7 * (high - low).length)
    scene.camera = bpy.context.object
    scene.camera.rotation_euler = back.to_track_quat("Z", "Y").to_euler()
    if not scene.world:
        bpy.ops.object.light_add(type="SUN", rotation=(0.7, -0.3, 0))
        bpy.context.object.data.energy = 2
        scene.world = bpy.data.worlds.new("Sky")
        scene.world.color = (0.35, 0.38, 0.45)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 12, False
    scene.render.resolution_x, scene.render.resolution_y = 480, 360
    scene.render.filepath = path
    bpy.ops.render.render(write_still=True)
    return numpy.array(bpy.data.images.load(path).pixels).reshape(360, 480, 4)
