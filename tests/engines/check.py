"""Imports exports into Blender, Godot and three.js: check.py TUFF_CLI NODE_MODULES WORK_FOLDER.

Each program has a script here that writes down what it sees, in glTF's axes. This compares that with
voxels that are spelled out below, and leaves Blender's renders in the work folder.
"""

import json
import math
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
VOXEL = 0.25
Cell = tuple[int, int, int]
Report = dict[str, Any]

PALETTE = [(200, 40, 30), (30, 160, 60), (40, 70, 210), (128, 128, 128), (240, 200, 40), (20, 20, 25)]
# In MagicaVoxel's axes, with z up. No rotation or reflection leaves it as it is.
ARCH = {
    (x, y, z): (x + 2 * y + 3 * z) % len(PALETTE)
    for x in range(8)
    for y in range(2)
    for z in range(6)
    if (z > 3 or not 2 <= x < 5) and (x, y, z) != (7, 0, 5)
}
# The name, the x of the middle, and the direction of x.
PLACES = [("Gate 木", 4, 1), ("Mirrored", -6, -1)]


def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<ii", len(content), len(children)) + content + children


def dictionary(**entries: str) -> bytes:
    texts = [text.encode() for entry in entries.items() for text in entry]
    return struct.pack("<i", len(entries)) + b"".join(struct.pack("<i", len(text)) + text for text in texts)


def vox_file(models: list[dict[Cell, int]], graph: bytes = b"") -> bytes:
    content = b""
    for model in models:
        cells = b"".join(bytes([*cell, index + 1]) for cell, index in model.items())
        content += chunk(b"SIZE", struct.pack("<iii", 8, 2, 6))
        content += chunk(b"XYZI", struct.pack("<i", len(model)) + cells)
    colours = b"".join(bytes([*colour, 255]) for colour in PALETTE).ljust(1024, b"\0")
    return b"VOX " + struct.pack("<i", 150) + chunk(b"MAIN", b"", content + graph + chunk(b"RGBA", colours))


def scene_graph() -> bytes:
    def transform(node: int, child: int, named: bytes, key: bytes) -> bytes:
        return chunk(b"nTRN", struct.pack("<i", node) + named + struct.pack("<iiii", child, -1, -1, 1) + key)

    graph = transform(0, 1, dictionary(), dictionary()) + chunk(b"nGRP", struct.pack("<5i", 1, 0, 2, 2, 3))
    for node, (name, middle, direction) in enumerate(PLACES, 2):
        key = dictionary(_t=f"{middle} 1 3", _r="4" if direction > 0 else "20")
        graph += transform(node, 4, dictionary(_name=name), key)
    return graph + chunk(b"nSHP", struct.pack("<5i", 4, 0, 1, 0, 0))


def colour_at(point: list[float]) -> tuple[int, int, int] | None:
    x, up, front = (value / VOXEL for value in point)
    for _, middle, direction in PLACES:
        index = ARCH.get((math.floor((x - middle) * direction + 4), math.floor(-front), math.floor(up)))
        if index is not None:
            return PALETTE[index]
    return None


def linear(colour: Iterable[float]) -> list[float]:
    """Godot keeps vertex colours as eight bits of linear light, so colours are compared as those."""
    return [255 * ((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour]


def run(*command: object, folder: Path | None = None) -> None:
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
    if result.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{result.stdout}{result.stderr}")


def in_blender(file: Path, report: Path) -> None:
    script = HERE / "in_blender.py"
    run("blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P", script, "--", file, report)


def in_three(file: Path, report: Path) -> None:
    run("node", HERE / "in_three.mjs", sys.argv[2], file, report)


def in_godot(file: Path, report: Path) -> None:
    project = file.with_suffix(".godot")
    project.mkdir()
    shutil.copy(file, project / "model.glb")
    shutil.copy(HERE / "in_godot.gd", project)
    (project / "project.godot").write_text("config_version=4\n")
    (project / "export_presets.cfg").write_text(
        '[preset.0]\nname="pack"\nplatform="Linux/X11"\nrunnable=true\nexport_filter="all_resources"\n'
        'include_filter=""\nexclude_filter=""\npatch_list=PoolStringArray()\n[preset.0.options]\n'
    )
    # As the manual advises for flipbooks.
    (project / "model.glb.import").write_text('[remap]\nimporter="scene"\n[params]\nanimation/fps=60\n')
    # Exporting a pack is the way to make it import without a window.
    run("godot3-server", "--path", ".", "--export-pack", "pack", "out.pck", folder=project)
    run("godot3-server", "--path", ".", "-s", "in_godot.gd", folder=project)
    shutil.copy(project / "report.json", report)


def problems_of_gates(seen: Report, colliders: int, letters: str = "utf-8") -> list[str]:
    problems = []
    names = sorted(name.replace("_", " ") for name in seen["meshes"])
    if names != sorted(name.encode(letters, "ignore").decode() for name, _, _ in PLACES):
        problems.append(f"the meshes are {names}")
    if seen["colliders"] != colliders:
        problems.append(f"there are {seen['colliders']} colliders, not {colliders}")
    axes = list(zip(*(corner for triangle in seen["triangles"] for corner in triangle["corners"])))
    size = [round(max(axis) - min(axis), 3) for axis in axes]
    if size != [18 * VOXEL, 6 * VOXEL, 2 * VOXEL]:
        problems.append(f"the size is {size}")
    for triangle in seen["triangles"]:
        (a, b, c), weights = triangle["corners"], seen["weights"]
        ab, ac = [q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)]
        normal = [ab[(i + 1) % 3] * ac[(i + 2) % 3] - ab[(i + 2) % 3] * ac[(i + 1) % 3] for i in range(3)]
        point = [sum(w * corner[i] for w, corner in zip(weights, (a, b, c))) for i in range(3)]
        inwards = (1 if triangle["mirrored"] else -1) * VOXEL / 2 / math.hypot(*normal)
        wanted = colour_at([p + inwards * n for p, n in zip(point, normal)])
        if wanted is None or math.dist(linear(wanted), linear(triangle["colour"])) > 2:
            return [*problems, f"the face at {point} is {triangle['colour']}, not {wanted}"]
    return problems


def problems_of_widths(seen: Report) -> list[str]:
    # It is one, two and three voxels wide in the middle of each tenth of a second.
    widths = [round(width / VOXEL, 2) for width in seen["widths"]]
    return [] if widths == [1, 2, 3] else [f"it is {widths} voxels wide"]


def main(cli: Path, work: Path) -> int:
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    (work / "gates.vox").write_bytes(vox_file([ARCH], scene_graph()))
    (work / "frames.vox").write_bytes(vox_file([{(x, 0, 0): 0 for x in range(n)} for n in (1, 2, 3)]))
    (work / "bar.vox").write_bytes(vox_file([{(0, 0, 0): 0}]))
    bar = work / "bar.tuff"
    run(cli, "apply", "add-clip", work / "bar.vox", bar, "--name", "grow", "--length", 0.3)
    for time, width in ((0.05, 1), (0.25, 3)):
        run(cli, "apply", "set-key", bar, bar, "--time", time, "--scale", f"{width},1,1", "--curve", "linear")
    failed = False

    def look(load: Callable[[Path, Path], None], source: Path, name: str, options: str) -> Report:
        run(cli, "convert", source, work / name, "--voxel-size", VOXEL, *options.split())
        load(work / name, work / f"{name}.json")
        seen: Report = json.loads((work / f"{name}.json").read_text())
        return seen

    def tell(name: str, problems: list[str]) -> None:
        nonlocal failed
        failed = failed or bool(problems)
        print(f"{name}: {'; '.join(problems) or 'right'}", flush=True)

    for preset, load in (("blender", in_blender), ("godot", in_godot), ("threejs", in_three)):
        for name, options, colliders in (
            ("atlas", "--collider boxes --lightmap", 10),
            ("palette", "--colour palette --topology quads --collider mesh", 2),
            ("vertex", "--colour vertex", 0),
        ):
            seen = look(load, work / "gates.vox", f"{preset}-{name}.glb", f"--preset {preset} {options}")
            # Godot 3.2 drops all but ASCII from names.
            letters = "ascii" if preset == "godot" else "utf-8"
            tell(f"{preset} {name}", problems_of_gates(seen, colliders, letters))
        seen = look(load, work / "frames.vox", f"{preset}-frames.glb", f"--preset {preset}")
        tell(f"{preset} flipbook", problems_of_widths(seen))
        for rig in ("nodes", "skinned"):
            seen = look(load, bar, f"{preset}-{rig}.glb", f"--preset {preset} --rig {rig}")
            tell(f"{preset} {rig}", problems_of_widths(seen))
    tell("blender obj", problems_of_gates(look(in_blender, work / "gates.vox", "gates.obj", ""), 0))

    cottage = HERE.parent.parent / "resources" / "examples" / "Cottage.tuff"
    for name, options in (("cottage", ""), ("cottage-smooth", "--topology smooth --colour vertex")):
        look(in_blender, cottage, f"{name}.glb", f"--preset blender {options}")
    print(f"Blender's renders are in {work}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[3]).resolve()))
