"""Run by Blender: renders each file, and writes down how much its colliders change the picture."""

import json
import sys
from pathlib import Path

import numpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))
from blender_scene import load, render  # noqa: E402


def blurred(picture):
    """In blocks of 8 pixels, which evens out the noise."""
    return picture.reshape(45, 8, 60, 8, 4).mean(axis=(1, 3))


for source in sys.argv[sys.argv.index("--") + 1:]:
    meshes, colliders = load(source)
    first = render(meshes, source + ".png")
    for thing in colliders:
        thing.hide_render = True
    second = render(meshes, source + ".bare.png") if colliders else first
    change = float(numpy.abs(blurred(first) - blurred(second)).max())
    Path(source + ".json").write_text(json.dumps({"colliders": len(colliders), "change": change}))
