"""Checks sizes, axes, names, colours, colliders and poses in each program.

Each program has a script here that writes down what it sees, in glTF's axes. Poses are the corners of all
triangles at three times. For a character they are held to those of three.js, which the tests hold to Tuff's.
"""

import json
from collections.abc import Callable
from pathlib import Path

from gates import ARCH, VOXEL, problems_of_gates, scene_graph, vox_file
from programs import RESOURCES, Godot4, Programs, Report

TIMES = [0.05, 0.15, 0.25]
Corners = list[list[float]]
Look = Callable[[list[Path]], list[Report]]


def make_sources(programs: Programs) -> None:
    work, tuff = programs.work, programs.tuff
    (work / "gates.vox").write_bytes(vox_file([ARCH], scene_graph()))
    (work / "frames.vox").write_bytes(vox_file([{(x, 0, 0): 0 for x in range(n)} for n in (1, 2, 3)]))
    (work / "bar.vox").write_bytes(vox_file([{(0, 0, 0): 0}]))
    (work / "tumble.vox").write_bytes(vox_file([ARCH]))
    # The tumble passes the turn of 90° about Y at which FBX's angles lock.
    for name, channel, keys in (
        ("bar", "--scale", {0.05: "1,1,1", 0.25: "3,1,1"}),
        ("tumble", "--rotation", {0: "0,0,0", 0.15: "10,90,20", 0.3: "80,200,-40"}),
    ):
        file = f"{name}.tuff"
        tuff("apply", "add-clip", f"{name}.vox", file, "--name", name, "--length", 0.3, "--rate", 60)
        for time, value in keys.items():
            tuff("apply", "set-key", file, file, "--time", time, channel, value, "--curve", "linear")
    tuff("convert", RESOURCES / "examples" / "Walking Knight.tuff", "knight.tuff")
    tuff("convert", "knight.tuff", "walker.tuff")
    for clip in json.loads(tuff("info", "knight.tuff", "--json"))["clips"]:
        if clip != "walk":
            tuff("apply", "remove-clip", "walker.tuff", "walker.tuff", "--clip", clip)


def problems_of_widths(seen: Report) -> list[str]:
    # It is one, two and three voxels wide in the middle of each tenth of a second.
    poses: list[Corners] = next(iter(seen["poses"].values()), [])
    widths = [round((max(x for x, _, _ in pose) - min(x for x, _, _ in pose)) / VOXEL, 2) for pose in poses]
    return [] if widths == [1, 2, 3] else [f"it is {widths} voxels wide"]


def gap_between(poses: list[Corners], wanted: list[Corners]) -> float:
    """The most that a corner is off along an axis, in voxels. Programs order triangles as they like."""
    if [len(pose) for pose in poses] != [len(pose) for pose in wanted]:
        return float("inf")
    return max(
        float(abs(a - b)) / VOXEL
        for pose, other in zip(poses, wanted)
        for own, theirs in zip(zip(*pose), zip(*other))
        for a, b in zip(sorted(own), sorted(theirs))
    )


def export(programs: Programs, source: str, file: Path, options: str) -> Path:
    programs.tuff("convert", source, file, "--voxel-size", VOXEL, *options.split())
    return file


def check_program(programs: Programs, title: str, folder: Path, preset: str, kind: str, look: Look) -> None:
    cases = {
        "gates-atlas": ("gates.vox", "--collider boxes --lightmap"),
        "gates-palette": ("gates.vox", "--colour palette --topology quads --collider mesh"),
        "gates-vertex": ("gates.vox", "--colour vertex"),
        "flipbook": ("frames.vox", ""),
        "nodes": ("bar.tuff", "--rig nodes"),
        "skinned": ("bar.tuff", "--rig skinned"),
    }
    # Godot 3 resamples rotations coarsely.
    for source in ("tumble", "walker") if title != "Godot 3" else ():
        cases |= {f"{source}-{rig}": (f"{source}.tuff", f"--rig {rig}") for rig in ("nodes", "skinned")}
    files = [
        export(programs, source, folder / f"{name}.{kind}", f"--preset {preset} {options}")
        for name, (source, options) in cases.items()
    ]
    for (name, (source, _)), seen in zip(cases.items(), look(files)):
        figures = ""
        if source == "gates.vox":
            # Godot 3.2 drops all but ASCII from names.
            letters = "ascii" if title == "Godot 3" else "utf-8"
            problems = problems_of_gates(seen, {"gates-atlas": 10, "gates-palette": 2}.get(name, 0), letters)
        elif source in ("frames.vox", "bar.tuff"):
            problems = problems_of_widths(seen)
        else:
            (wanted,) = poses_in_three(programs, source).values()
            gap = gap_between(next(iter(seen["poses"].values()), []), wanted)
            problems, figures = ["its poses differ"] if gap > 0.1 else [], f"within {gap:.3f} voxels"
        programs.tell(f"{title}, {kind}, {preset}: {name}", problems, figures)


def poses_in_three(programs: Programs, source: str) -> dict[str, list[Corners]]:
    file = export(programs, source, programs.work / f"{source}.glb", "--preset threejs")
    poses: dict[str, list[Corners]] = programs.in_node("in_three.mjs", [file])[0]["poses"]
    return poses


def look_in(godot: Godot4, files: list[Path], colours: bool = True) -> list[Report]:
    godot.programs.tell(f"Godot 4 imports {godot.folder.name}", godot.import_all())
    seen = godot.ask("look.gd", {"files": [file.name for file in files], "times": TIMES, "colours": colours})
    return [seen[file.name] for file in files]


def check_godot_scenes(programs: Programs) -> None:
    godot, tuff = Godot4(programs, "scenes"), programs.tuff
    names = ["front.wheel", "hat.noimp", "Col 1", "a/rigid_2", "b$col", "OCC"]
    lines = [f'document:add_layer("{name}"):set({2 * x}, 0, 0, 0x808080)' for x, name in enumerate(names)]
    (programs.work / "names.lua").write_text("\n".join(lines))
    tuff("run", "names.lua", "--out", godot.folder / "names.glb", "--preset", "godot")
    tuff("convert", "gates.vox", godot.folder / "gates.obj")
    tuff("convert", "gates.vox", godot.folder / "gates.glb", "--preset", "godot", "--collider", "boxes")
    hand = next(pose["name"] for pose in json.loads(tuff("info", "knight.tuff", "--json"))["poses"]
                if "Hand" in pose["name"] or "Arm" in pose["name"])
    tuff("apply", "add-marker", "knight.tuff", "armed.tuff", "--name", "Grip", "--parent", hand)
    knights = [export(programs, "armed.tuff", godot.folder / f"knight.{kind}", "--preset godot")
               for kind in ("glb", "fbx")]
    files = [godot.folder / name for name in ("names.glb", "gates.obj", "gates.glb")]
    named, obj, gates, *characters = look_in(godot, files + knights, colours=False)

    plain = len(named["meshes"]) == len(names) and named["colliders"] == 0
    programs.tell("Godot 4: names set off no suffix", [] if plain else [f"it has {named['meshes']}"])
    programs.tell("Godot 4: a matte OBJ", [] if obj["metallic"] == [0] else [f"metallic: {obj['metallic']}"])
    programs.tell("Godot 4: one body a layer", [] if gates["bodies"] == 2 else [f"{gates['bodies']} bodies"])
    socket = characters[0]["markers"].get("Grip", {}).get("parent")
    programs.tell("Godot 4: a socket follows its bone", [] if socket == "BoneAttachment3D" else [f"{socket}"])
    for file, seen in zip(knights, characters):
        for clip, wanted in poses_in_three(programs, "knight.tuff").items():
            gap = gap_between(seen["poses"].get(clip, []), wanted)
            problems = ["its poses differ"] if gap > 0.25 else []
            programs.tell(f"Godot 4, {file.name}: {clip}", problems, f"within {gap:.3f} voxels")


def check_imports(programs: Programs) -> None:
    make_sources(programs)

    def check(title: str, preset: str, kind: str, look: Look) -> None:
        check_program(programs, title, programs.work / f"{title}-{preset}", preset, kind, look)

    check("three.js", "threejs", "glb", lambda files: programs.in_node("in_three.mjs", files))
    check("Babylon.js", "none", "glb", lambda files: programs.in_node("in_babylon.mjs", files))
    check("Godot 3", "godot", "glb", lambda files: [programs.in_godot3(file) for file in files])
    for version in (3, 5):
        for preset, kind in (("blender", "glb"), ("blender", "fbx"), ("none", "fbx")):
            check(f"Blender {version}", preset, kind, lambda files: programs.in_blender(version, files))
        obj = export(programs, "gates.vox", programs.work / "gates.obj", "")
        programs.tell(f"Blender {version}, obj", problems_of_gates(programs.in_blender(version, [obj])[0], 0))
    for kind in ("glb", "fbx"):
        godot = Godot4(programs, f"godot-{kind}")
        check_program(programs, "Godot 4", godot.folder, "godot", kind, lambda files: look_in(godot, files))
    check_godot_scenes(programs)
