"""Does the same jobs on Linux and under Wine, and compares all files: same_bytes.py LINUX_CLI WINDOWS_CLI.

The files of the folder that TUFF_SAMPLES names are converted too.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RESOURCES = Path(__file__).parents[2] / "resources"
EXTENSIONS = ("vox pvox schem litematic nbt zip mcstructure schematic vxm binvox qbt gox kv6 kvx qb voxel3d "
              "glb gltf fbx obj ply stl png vxl txt").split()
GENERATORS = ("cave-blue cave-mag tunnels surface islands limestone lava-tubes ice slot-canyon glow-grotto "
              "maze").split()
JOBS = [
    *(f"convert in/Cottage.tuff cottage.{extension}" for extension in EXTENSIONS),
    *(f"generate {name} {name}.tuff --size 96 --seed 7" for name in GENERATORS),
    "world ember-mesa world.tuff --region 0,0,12,12",
    "convert limestone.tuff cave.glb --topology smooth --lods 2 --collider mesh",
    "convert in/Street.tuff street.glb --preset godot --split-layers --lightmap",
    "convert in/Cottage.tuff baked.glb --bake-light --texels 1",
    "convert cottage.glb voxelized.tuff --resolution 70",
    "apply auto-rig in/Knight.tuff rigged.tuff --template biped",
    "convert rigged.tuff rigged.glb --rig skinned",
    "convert rigged.tuff rigged.fbx",
    "convert rigged.tuff sheet.png --directions 8 --clip walk",
    "fracture in/Knight.tuff pieces.glb --pieces 12 --style plane",
    *(f"apply rotate in/Cottage.tuff turned{angle}.tuff --degrees {angle}" for angle in (30, 45, 60, 17.3)),
    "apply adjust-colours in/Cottage.tuff shifted.tuff --hue 40",
    "apply reduce-colours limestone.tuff reduced.tuff",
    "apply to-blocks in/Cottage.tuff blocks.tuff --dither",
    "apply trees surface.tuff trees.tuff",
    "apply weathering in/Cottage.tuff weathered.tuff",
    "sprite in/sprites/tree_oak.png 'дерево 木.tuff'",
    "sprite in/sprites/elf_archer.png elf.tuff",
    "info rigged.tuff --json",
]


def sample_jobs() -> list[str]:
    folder = os.environ.get("TUFF_SAMPLES")
    kinds = {".vox", ".qb", ".gox", ".kv6", ".schem", ".litematic", ".mca", ".vxr", ".qbt", ".qbcl", ".vengi"}
    files = sorted(path for path in Path(folder).rglob("*") if path.suffix in kinds) if folder else []
    return [shlex.join(["convert", str(path), f"{path.name}.{extension}"])
            for path in files if path.stat().st_size < 1 << 20 for extension in ("tuff", "glb")]


def run(program: list[str], job: str, folder: Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([*program, *shlex.split(job)], cwd=folder, capture_output=True, check=False)


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def main(linux: list[str], windows: list[str], scratch: Path) -> int:
    faults = []
    here, there = scratch / "linux", scratch / "windows"
    for folder in here, there:
        shutil.copytree(RESOURCES / "examples", folder / "in")
        shutil.copytree(RESOURCES / "sprites", folder / "in/sprites")
    for job in JOBS + sample_jobs():
        first, second = run(linux, job, here), run(windows, job, there)
        if (first.returncode, first.stdout) != (second.returncode, second.stdout) or (
                first.returncode != 0 and job in JOBS):
            faults.append(f"{job}: {first.stderr!r} on Linux, {second.stderr!r} on Windows")

    # Each system follows a changed picture through the link that the other has stored.
    for program, folder in (linux, there), (windows, here):
        shutil.copy(RESOURCES / "sprites/rock_mossy.png", folder / "in/sprites/tree_oak.png")
        if b"updated" not in run(program, "convert 'дерево 木.tuff' followed.vox", folder).stderr:
            faults.append(f"{program[-1]} does not follow the other's link")

    ours, theirs = files_in(here), files_in(there)
    faults += [f"{name} differs" for name in sorted(ours | theirs) if ours.get(name) != theirs.get(name)]
    print(*faults, f"{len(ours)} files compared", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main([sys.argv[1]], ["wine", sys.argv[2]], Path(name)))
