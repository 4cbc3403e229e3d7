"""Run by Blender: imports each file, and writes down what it sees. See imports.py."""

import json
import sys
from pathlib import Path

import bpy
from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))
from blender_scene import load  # noqa: E402

WEIGHTS = (0.3117, 0.3271, 0.3612)


def to_srgb(light):
    return 255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)


def colour_of(mesh, triangle):
    """Follows the material's nodes, so a colour that is in the file but not in use does not count."""
    shader = mesh.materials[triangle.material_index].node_tree.nodes["Principled BSDF"]
    links = shader.inputs["Base Color"].links
    node = links[0].from_node if links else None
    if not node or node.type != "TEX_IMAGE":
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


def corners_at(meshes, seconds):
    scene = bpy.context.scene
    frame = seconds * scene.render.fps / scene.render.fps_base
    scene.frame_set(int(frame), subframe=frame % 1)
    posed = [thing.evaluated_get(bpy.context.evaluated_depsgraph_get()) for thing in meshes]
    return [corner for thing in posed for corners, _ in triangles_of(thing) for corner in corners]


def look(source):
    meshes, colliders = load(source)
    seen = {"meshes": [thing.name for thing in meshes], "colliders": len(colliders), "weights": WEIGHTS}
    seen["triangles"] = [
        {
            "corners": corners,
            "mirrored": thing.matrix_world.determinant() < 0,
            "colour": colour_of(thing.data, triangle),
        }
        for thing in (meshes if "gates" in source else [])
        for corners, triangle in triangles_of(thing)
    ]
    seen["poses"] = {"first": [corners_at(meshes, seconds) for seconds in (0.05, 0.15, 0.25)]}
    Path(source + ".json").write_text(json.dumps(seen), encoding="utf-8")


for name in sys.argv[sys.argv.index("--") + 1:]:
    look(name)
