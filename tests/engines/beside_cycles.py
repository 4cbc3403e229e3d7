"""Run by Blender: traces one matte scene with Cycles and with Tuff, and writes down how they compare.

Arguments: TUFF_CLI MODEL FOLDER agreement|speed
"""

import json
import math
import subprocess
import sys
import time
from pathlib import Path

import bpy
import mathutils
import numpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))
from blender_scene import load  # noqa: E402

cli, model, folder, question = sys.argv[sys.argv.index("--") + 1:]
folder = Path(folder)
WIDTH, HEIGHT = (960, 540) if question == "speed" else (320, 180)
BOUNCES, YAW, PITCH, FIELD_OF_VIEW = 4, 35, 35, 30
SUN = {"azimuth": -35, "elevation": 50, "size": 4, "strength": 0.8}
# As sRGB levels.
SKY, GROUND = 170, 160


def linear(level):
    return ((level / 255 + 0.055) / 1.055) ** 2.4


def towards(yaw, pitch):
    """Tuff's angles, on Blender's axes."""
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    level = math.cos(pitch)
    return mathutils.Vector((math.sin(yaw) * level, -math.cos(yaw) * level, math.sin(pitch)))


def tuff(*arguments):
    start = time.perf_counter()
    subprocess.run([cli, *map(str, arguments), "--quiet"], check=True)
    return time.perf_counter() - start


def make_matte(material, colour=None):
    tree = material.node_tree
    diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
    if colour is None:
        texture = next(node for node in tree.nodes if node.type == "TEX_IMAGE")
        tree.links.new(texture.outputs["Color"], diffuse.inputs["Color"])
    else:
        diffuse.inputs["Color"].default_value = colour
    output = next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL")
    tree.links.new(diffuse.outputs["BSDF"], output.inputs["Surface"])


def add_object(data, direction):
    thing = bpy.data.objects.new(data.name, data)
    thing.rotation_euler = direction.to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(thing)
    return thing


def build_scenes():
    """Gives Blender the scene, and Tuff the same one in staged.tuff."""
    tuff("convert", model, folder / "model.glb")
    meshes, _ = load(str(folder / "model.glb"))
    for material in bpy.data.materials:
        make_matte(material)
    corners = numpy.array([own.matrix_world @ mathutils.Vector(c) for own in meshes for c in own.bound_box])
    low, high = corners.min(axis=0), corners.max(axis=0)
    target, distance = (low + high) / 2, 1.7 * float(numpy.linalg.norm(high - low))

    bpy.ops.mesh.primitive_plane_add(size=40 * distance, location=(0, 0, min(low[2], 0)))
    ground = bpy.data.materials.new("Ground")
    ground.use_nodes = True
    make_matte(ground, [linear(GROUND)] * 3 + [1])
    bpy.context.object.data.materials.append(ground)

    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = [linear(SKY)] * 3 + [1]
    sun = add_object(bpy.data.lights.new("Sun", "SUN"), towards(SUN["azimuth"], SUN["elevation"])).data
    sun.energy, sun.angle = math.pi * SUN["strength"], math.radians(SUN["size"])
    scene.camera = add_object(bpy.data.cameras.new("Camera"), towards(YAW, PITCH))
    scene.camera.location = mathutils.Vector(target) + towards(YAW, PITCH) * distance
    lens = scene.camera.data
    lens.sensor_fit, lens.clip_end = "VERTICAL", 100 * distance
    lens.angle_y = math.radians(FIELD_OF_VIEW)

    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.resolution_percentage = 100
    scene.render.image_settings.file_format = "OPEN_EXR"
    cycles = scene.cycles
    cycles.max_bounces = cycles.diffuse_bounces = BOUNCES
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1

    staged = folder / "staged.tuff"
    stage = {f"sun-{name}": value for name, value in SUN.items()}
    stage |= {"sun-colour": "ffffff", "sky-colour": f"{SKY:x}" * 3, "ground-colour": f"{GROUND:x}" * 3}
    stage |= {"preset": "studio", "width": WIDTH, "height": HEIGHT, "bounces": BOUNCES}
    tuff("apply", "set-stage", model, staged, *(f"--{name}={value}" for name, value in stage.items()))
    camera = {"target": f"{target[0]},{target[2]},{-target[1]}", "distance": distance, "name": "Shot"}
    camera |= {"yaw": YAW, "pitch": PITCH, "field-of-view": FIELD_OF_VIEW}
    tuff("apply", "save-camera", staged, staged, *(f"--{name}={value}" for name, value in camera.items()))


def read(file):
    """The middle of a picture that may be wider."""
    pixels = numpy.array(bpy.data.images.load(str(file)).pixels).reshape(HEIGHT, -1, 4)
    margin = (pixels.shape[1] - WIDTH) // 2
    return pixels[:, margin:margin + WIDTH, :3]


def by_cycles(samples, seed=0):
    """The picture, and the seconds that it took once Blender had started and read the model."""
    scene, file = bpy.context.scene, folder / f"cycles-{samples}-{seed}.exr"
    scene.cycles.samples, scene.cycles.seed, scene.render.filepath = samples, seed, str(file)
    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    seconds = time.perf_counter() - start
    return read(file), seconds


def by_tuff(samples, *options):
    """The picture, and the seconds of the whole run."""
    file = folder / f"tuff-{samples}{''.join(options)}.exr"
    options = ("--trace", "--camera=Shot", f"--samples={samples}", *options)
    seconds = tuff("render", folder / "staged.tuff", file, *options)
    return read(file), seconds


def error(picture, first, second):
    """The root of a picture's mean squared error, in sRGB levels. The noise of two independent references
    cancels in the product, so neither has to be converged."""
    picture, first, second = (269 * own.clip(0.0031, 1) ** (1 / 2.4) for own in (picture, first, second))
    return math.sqrt(((picture - first) * (picture - second)).mean())


def agreement():
    theirs, ours = (
        picture.reshape(HEIGHT // 4, 4, WIDTH // 4, 4, 3).mean(axis=(1, 3, 4))
        for picture, _ in (by_cycles(256), by_tuff(256, "--no-denoise"))
    )
    apart = numpy.abs(ours - theirs) / theirs
    return {"mean": float(apart.mean()), "worst": float(apart.max())}


def speed():
    (first, seconds), (second, _) = by_cycles(256), by_cycles(256, 1)
    # The difference of two independent pictures has twice the variance of either's error.
    report = {"cycles_seconds": seconds, "cycles_error": error(first, second, second) / math.sqrt(2)}
    # A wider picture shows the same in its middle, from other random numbers.
    (first, own_seconds), (second, _) = (by_tuff(512, "--no-denoise", f"--width={WIDTH + n}") for n in (2, 4))
    report |= {"cycles_rate": WIDTH * HEIGHT * 256 / seconds, "rate": WIDTH * HEIGHT * 512 / own_seconds}
    for samples in (64, 96, 112, 128, 144, 160, 192, 256, 512):
        picture, report["seconds"] = by_tuff(samples, "--denoiser=builtin")
        report |= {"samples": samples, "error": error(picture, first, second)}
        if report["error"] <= report["cycles_error"]:
            break
    return report


build_scenes()
(folder / "report.json").write_text(json.dumps(speed() if question == "speed" else agreement()))
