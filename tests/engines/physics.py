"""Plays exports in Godot 4, with each of its two physics engines."""

import json
import math

from programs import RESOURCES, Godot4, Programs, Report

ENGINES = ("GodotPhysics3D", "Jolt Physics")
WORLDS = ("sky-to-deep", "ember-mesa", "frost-hollow")

# A basin of 2 m with a metre of water over a floor of 0.1 m.
POOL = """
tuff.operations.set_palette_entry(document, {entry = 200, name = "Water", transparency = 0.5})
local pool = document:add_layer("Pool")
pool:fill({0, 0, 0}, {19, 10, 19}, 0x808080)
pool:fill({1, 1, 1}, {18, 10, 18}, nil, 200)
"""

# Steps of 0.1 m that lead down from a start point at a height of 3 m into water that is 1.4 m deep.
BEACH = """
local beach = document:add_layer("Beach")
beach:fill({0, 0, 0}, {119, 14, 39}, nil, 4)
beach:fill({0, 0, 0}, {119, 0, 39}, nil, 1)
for x = 0, 79 do beach:fill({x, 0, 0}, {x, math.min(29, (79 - x) // 2), 39}, nil, 1) end
tuff.operations.set_start(document, {at = {8, 30, 20}})
"""


def check_walks(programs: Programs) -> None:
    godot, tuff = Godot4(programs, "levels"), programs.tuff
    routes = {"beach": [[10, 0.1, 2], [0.8, 3, 2]]}
    for name, script in (("pool", POOL), ("beach", BEACH)):
        (programs.work / f"{name}.lua").write_text(script)
        file = godot.folder / f"{name}.glb"
        tuff("run", f"{name}.lua", "--out", file, "--preset", "godot", "--collider", "auto")
    for world in WORLDS:
        tuff("world", world, godot.folder / f"{world}.glb", "--preset", "godot")
        passages = json.loads(tuff("world", world, "--json"))["passages"]
        down = [point for passage in passages for point in passage["floor"]]
        routes[world] = down + down[::-1]
    programs.tell("Godot 4 imports the levels", godot.import_all())

    for engine in ENGINES:
        godot.choose_physics(engine)
        job = {"file": "pool.glb", "from": [1, 5, 1], "points": [[1, 0.2, 1], [1, 1.05, 1], [1, 1.15, 1]]}
        pool = godot.ask("probe.gd", job)
        right = math.isclose(pool["floor"], 0.1, abs_tol=1e-3) and pool["areas"] == [["Water"], ["Water"], []]
        programs.tell(f"Godot 4, {engine}: pool", [] if right else [f"it has {pool}"])
        for name, route in routes.items():
            seen = godot.ask("walk.gd", {"file": f"{name}.glb", "route": route})
            problems = [] if seen["reached"] == len(route) else [f"stuck at {seen['end']}"]
            problems += ["it stayed dry"] if name == "beach" and "Water" not in seen["liquids"] else []
            depth = max(y for _, y, _ in route) - min(y for _, y, _ in route)
            figures = f"{seen['reached']} of {len(route)} points, {depth:.0f} m down and up"
            programs.tell(f"Godot 4, {engine}: a walk in {name}", problems, figures)


def problems_of_crate(seen: Report, breaks: bool) -> list[str]:
    problems = [] if len(seen["alone"]) >= 14 and seen["static"] == 0 else ["it is not a rigid body a piece"]
    problems += ["it does not stand still"] if max(seen["alone"] + seen["nudged"]) > 1e-4 else []
    problems += ["pieces fell through the floor"] if seen["fallen_through"] else []
    moved = sum(distance > 0.1 for distance in seen["struck"])
    return problems + ([f"{moved} pieces moved"] if (moved >= 2) != breaks else [])


def check_crates(programs: Programs) -> None:
    crate = RESOURCES / "kit" / "Crate.tuff"
    styles: dict[str, list[str]] = {"voxel": [], "plane": ["--relief", "1", "--rounding", "1"]}
    for add_on in (False, True):
        godot = Godot4(programs, "add-on" if add_on else "crates", add_on)
        for style, looks in styles.items():
            file = godot.folder / f"{style}.glb"
            programs.tuff("fracture", crate, file, "--preset", "godot", "--style", style, *looks)
        programs.tell(f"Godot 4 imports {godot.folder.name}", godot.import_all())
        for engine in ENGINES:
            godot.choose_physics(engine)
            for style in styles:
                seen = godot.ask("smash.gd", {"file": f"{style}.glb"})
                moved = sum(distance > 0.1 for distance in seen["struck"])
                figures = f"{moved} of {len(seen['struck'])} pieces fly, {seen['rounded']} are rounded"
                title = f"Godot 4, {engine}: a {style} crate {'with' if add_on else 'without'} the add-on"
                programs.tell(title, problems_of_crate(seen, add_on), figures)


def check_add_on(programs: Programs) -> None:
    godot = Godot4(programs, "sources", add_on=True)
    odd = "a $(b) `c` 'd'.tuff"
    programs.tuff("convert", RESOURCES / "examples" / "Walking Knight.tuff", godot.folder / odd)
    (programs.work / "beach.lua").write_text(BEACH)
    programs.tuff("run", "beach.lua", "--out", godot.folder / "beach.tuff")
    programs.tell("Godot 4 imports .tuff files", godot.import_all())
    knight = godot.ask("look.gd", {"files": [odd], "times": [], "colours": False})[odd]
    programs.tell("Godot 4: a .tuff character", [] if knight["loops"].get("walk") else ["it has no walk"])
    seen = godot.ask("walk.gd", {"file": "beach.tuff", "route": [[10, 0.1, 2]]})
    programs.tell("Godot 4: a .tuff level", [] if seen["reached"] == 1 and seen["liquids"] else [f"{seen}"])
