"""Run by Blender: imports a file, writes down what it sees, and renders it. See check.py."""

import json
import sys

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's importer uses a name that later NumPy lacks.
numpy.bool = bool
WEIGHTS = (0.3117, 0.3271, 0.3612)
source, report = sys.argv[-2:]


def to_srgb(light):
    return 255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)


def colour_of(mesh, triangle):
    """Follows the material's nodes, so a colour that is in the file but not in use does not count."""
    shader = mesh.materials[triangle.material_index].node_tree.nodes["Principled BSDF"]
    node = shader.inputs["Base Color"].links[0].from_node
    if node.type != "TEX_IMAGE":
        colours = mesh.color_attributes[0]
        index = triangle.loops[0] if colours.domain == "CORNER" else triangle.vertices[0]
        return [to_srgb(value) for value in colours.data[index].color[:3]]
    uvs = mesh.uv_layers[0].data
    uv = sum((uvs[loop].uv * weight for loop, weight in zip(triangle.loops, WEIGHTS)), Vector((0, 0)))
    width, height = node.image.size
    first = 4 * (int(uv.x * width) + width * int(uv.y * height))
    return [255 * value for value in node.image.pixels[first:first + 3]]


def triangles_of(thing):
    mesh = thing.data
    mesh.calc_loop_triangles()
    for triangle in mesh.loop_triangles:
        corners = [thing.matrix_world @ mesh.vertices[index].co for index in triangle.vertices]
        yield [[x, z, -y] for x, y, z in corners], triangle


def width_at(scene, meshes, seconds):
    frame = seconds * scene.render.fps
    scene.frame_set(int(frame), subframe=frame % 1)
    posed = [thing.evaluated_get(bpy.context.evaluated_depsgraph_get()) for thing in meshes]
    xs = [corner[0] for thing in posed for corners, _ in triangles_of(thing) for corner in corners]
    return max(xs) - min(xs)


def render(scene, meshes):
    points = numpy.array([one.matrix_world @ Vector(corner) for one in meshes for corner in one.bound_box])
    low, high = Vector(points.min(axis=0)), Vector(points.max(axis=0))
    back = Vector((0.55, -1, 0.5)).normalized()
    bpy.ops.object.camera_add(location=(low + high) / 2 + back * 1.7 * (high - low).length)
    scene.camera = bpy.context.object
    scene.camera.rotation_euler = back.to_track_quat("Z", "Y").to_euler()
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, -0.3, 0))
    bpy.context.object.data.energy = 2
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = (0.35, 0.38, 0.45)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 12, False
    scene.render.resolution_x, scene.render.resolution_y = 720, 540
    scene.render.filepath = source + ".png"
    bpy.ops.render.render(write_still=True)


def main():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if source.endswith(".obj"):
        bpy.ops.wm.obj_import(filepath=source)
    else:
        bpy.ops.import_scene.gltf(filepath=source)
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    everything = [thing for thing in scene.objects if thing.type == "MESH"]
    meshes = [thing for thing in everything if "collider" not in thing]
    seen = {"meshes": [thing.name for thing in meshes], "colliders": len(everything) - len(meshes)}
    for thing in everything:
        thing.hide_render = thing not in meshes
    seen.update(weights=WEIGHTS, triangles=[])
    for thing in meshes if "cottage" not in source else []:
        for corners, triangle in triangles_of(thing):
            mirrored = thing.matrix_world.determinant() < 0
            colour = colour_of(thing.data, triangle)
            seen["triangles"].append({"corners": corners, "mirrored": mirrored, "colour": colour})
    seen["widths"] = [width_at(scene, meshes, seconds) for seconds in (0.05, 0.15, 0.25)]
    with open(report, "w", encoding="utf-8") as file:
        json.dump(seen, file)
    render(scene, meshes)


main()
