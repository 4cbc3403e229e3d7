"""Judges exports by Godot 4's and Blender's pictures of them, and leaves those in the work folder."""

from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray
from PIL import Image

from programs import RESOURCES, Godot4, Programs, Report, read_report

SIZE = 320
Picture = NDArray[Any]

# The chest of docs/tutorial.md, with the colours of the standard palette.
CHEST = """
tuff.operations.set_palette_entry(document, {entry = 6, emission = 1})
local chest = document:add_layer("Chest")
for _, step in ipairs({{0, 6, 0}, {7, 8, 1}, {9, 9, 2}}) do
    local low, high, inset = table.unpack(step)
    chest:fill({-8, low, inset - 5}, {7, high, 4 - inset}, nil, 2)
    for _, x in ipairs({-6, 4}) do chest:fill({x, low, inset - 5}, {x + 1, high, 4 - inset}, nil, 7) end
end
chest:fill({-8, 5, -5}, {7, 5, 4}, nil, 7)
chest:fill({-1, 4, 5}, {0, 6, 5}, nil, 6)
"""

# Three shades of orange beside each other, which glow by a quarter, by half and fully.
LAMPS = """
local lamps = document:add_layer("Lamps")
for step, glow in ipairs({0.25, 0.5, 1}) do
    tuff.operations.set_palette_entry(document, {entry = 100 + step, emission = glow})
    for y, colour in ipairs({0xff6010, 0xffc840, 0x803000}) do
        lamps:fill({4 * step - 10, 4 * y - 10, 0}, {4 * step - 7, 4 * y - 7, 0}, colour, 100 + step)
    end
end
"""


def read_picture(path: Path) -> Picture:
    return numpy.asarray(Image.open(path).convert("RGBA"), dtype=int)


def is_background(picture: Picture) -> Picture:
    return numpy.asarray((picture[..., 0] > 250) & (picture[..., 1] < 5) & (picture[..., 2] > 250))


def cells_of(picture: Picture, model: Picture, width: int, height: int) -> Picture:
    """The colour in the middle of each voxel of a model that is seen from the front."""
    rows, columns = numpy.nonzero(model)
    ys = rows.min() + (numpy.arange(height) + 0.5) * (numpy.ptp(rows) + 1) / height
    xs = columns.min() + (numpy.arange(width) + 0.5) * (numpy.ptp(columns) + 1) / width
    return numpy.asarray(picture[ys.astype(int)][:, xs.astype(int), :3])


def unlit_cells(programs: Programs, source: str, width: int, height: int) -> Picture:
    view = "--yaw 0 --pitch 0 --orthographic --unlit --transparent --no-antialiasing"
    programs.tuff("render", source, f"{source}.png", *view.split())
    picture = read_picture(programs.work / f"{source}.png")
    return cells_of(picture, picture[..., 3] > 128, width, height)


def check_godot_pictures(programs: Programs) -> None:
    godot, tuff = Godot4(programs, "pictures"), programs.tuff
    (godot.folder / ".pictures").mkdir()
    sizes = {"chest": (16, 10), "lamps": (12, 12)}
    exports = {
        "godot.glb": "--preset godot --collider boxes",
        "any.glb": "",
        "vertex.glb": "--preset godot --colour vertex",
        "godot.fbx": "--preset godot",
    }
    shots: list[Report] = []
    for name, script in (("chest", CHEST), ("lamps", LAMPS)):
        (programs.work / f"{name}.lua").write_text(script)
        tuff("run", f"{name}.lua", "--out", f"{name}.tuff")
        for ending, options in exports.items():
            file = f"{name}-{ending}"
            tuff("convert", f"{name}.tuff", godot.folder / file, "--pivot", "centre", *options.split())
            shots.append({"name": file, "file": file, "height": 2, "eye": [0, 0, 5], "target": [0, 0, 0]})
    tiling = "--size 96 --tile-size 13 --preset godot --collider none"
    tuff("generate", "surface", godot.folder / "tiles.glb", *tiling.split(), "--pivot", "centre")
    tiles = [
        {"name": f"tiles-{x}", "file": "tiles.glb", "height": 12, "eye": [x, 60, 7], "target": [0, 0, 0]}
        for x in (-9, 1, 11)
    ]
    programs.tell("Godot 4 imports the pictures' models", godot.import_all())

    for renderer in ("forward_plus", "gl_compatibility"):
        godot.ask("draw.gd", {"size": SIZE, "shots": shots + tiles}, renderer)
        folder = (godot.folder / ".pictures").rename(programs.work / f"pictures-{renderer}")
        (godot.folder / ".pictures").mkdir()
        for shot in shots:
            name = shot["name"].split("-")[0]
            picture = read_picture(folder / f"{shot['name']}.png")
            wanted = unlit_cells(programs, f"{name}.tuff", *sizes[name])
            seen = cells_of(picture, ~is_background(picture), *sizes[name])
            gaps = numpy.abs(seen - wanted) * ~is_background(seen)[..., None]
            # With no preset, Godot compresses the texture to five bits of red and blue.
            allowed = numpy.full_like(gaps, 12 if "any" in shot["name"] else 3)
            # Compatibility's curve for sRGB lacks the linear part near black, so 16 can come out as 8.
            allowed[wanted < 32] += 5 if renderer == "gl_compatibility" and name == "lamps" else 0
            problems, gap = ["its colours are not Tuff's"] if (gaps > allowed).any() else [], gaps.max()
            programs.tell(f"Godot 4, {renderer}: {shot['name']}", problems, f"within {gap}/255")
        holes = sum(int(is_background(read_picture(folder / f"{shot['name']}.png")).sum()) for shot in tiles)
        programs.tell(f"Godot 4, {renderer}: tiles", [f"{holes} pinholes"] if holes else [])


def check_against_cycles(programs: Programs) -> None:
    model = programs.work / "chest.tuff"
    (programs.work / "chest.lua").write_text(CHEST.replace("emission = 1", "emission = 0"))
    programs.tuff("run", "chest.lua", "--out", model)
    programs.blender(3, "beside_cycles.py", programs.cli, model, programs.work, "agreement")
    apart = read_report(programs.work / "report.json")
    problems = [] if apart["worst"] < 0.03 else ["its light differs"]
    figures = f"{apart['mean']:.2%} apart, and {apart['worst']:.1%} in the worst block of pixels"
    programs.tell("A matte scene beside Cycles", problems, figures)


def check_blender_pictures(programs: Programs) -> None:
    crate, cottage = RESOURCES / "kit" / "Crate.tuff", RESOURCES / "examples" / "Cottage.tuff"
    commands: dict[str, list[object]] = {
        "pieces.glb": ["fracture", crate],
        "shards.glb": ["fracture", crate, "--style", "plane", "--relief", 1, "--rounding", 1],
        "cottage.glb": ["convert", cottage, "--preset", "blender", "--collider", "mesh"],
        "cottage.fbx": ["convert", cottage, "--collider", "auto"],
    }
    for version in (3, 5):
        files = [programs.work / f"render-{version}-{name}" for name in commands]
        for file, command in zip(files, commands.values()):
            programs.tuff(*command[:2], file, *command[2:])
        programs.blender(version, "render_in_blender.py", *files)
        for file in files:
            seen = read_report(Path(f"{file}.json"))
            problems = [] if seen["colliders"] > 0 and seen["change"] < 0.05 else ["its colliders show"]
            programs.tell(f"Blender {version}: {file.name}", problems, f"they change {seen['change']:.1%}")
