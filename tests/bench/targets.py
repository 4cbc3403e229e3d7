"""Measures every speed and memory target, and prints one table: targets.py BIN_FOLDER

It needs an X server. TUFF_SAMPLES names a folder with the models and maps that some rows use.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import against_goxel
import breaking
import large_documents
import tracing
import whole_runs
import windows_against_goxel
from rows import Figure, Row, faster, grows, print_table, within

Counters = dict[str, float]
Run = Callable[[str], Counters]

BIG_MAP = "untitled.vxl"
SMALL_MAP = "aceofspades.vxl"
TOWER = "monu7.vox"
REGION = "r.-1.-1.mca"


def runner(program: Path) -> Run:
    """Runs one benchmark by its name and first arguments, in a process of its own."""

    def run(name: str) -> Counters:
        command: list[str | Path] = [program, f"--benchmark_filter=^{name}/", "--benchmark_format=json"]
        (result,) = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["benchmarks"]
        if result.get("error_occurred"):
            sys.exit(f"{name}: {result['error_message']}")
        return {key: value for key, value in result.items() if isinstance(value, float)}

    return run


def sample(name: str) -> Path | None:
    file = Path(os.environ.get("TUFF_SAMPLES", "")) / name
    return file if "TUFF_SAMPLES" in os.environ and file.exists() else None


def absent(name: str) -> Row:
    return Row(f"The rows of `{name}`", "Not measured: it is not in `TUFF_SAMPLES`")


def ms(value: float, name: str = "") -> Figure:
    return Figure(value, "ms", name)


def making(run: Run, plain: list[Counters]) -> Iterator[Row]:
    for got, name, least in zip(plain, ("without", "with"), (5, 2.5)):
        own, baseline = ms(got["greedy_ms"]), ms(got["plain_ms"], "plain loop")
        yield faster(f"Mesh 256³ {name} ambient occlusion", own, baseline, least)
    for mag, name in enumerate(("Blue", "Mag")):
        got = run(f"cave/mag:{mag}/instructions:3")
        yield faster(f"Generate {name} at 256³", ms(got["tuff_ms"]), ms(got["plain_ms"], "plain loop"), 40)
    got = run("meshingAtScale")
    yield grows("Ten times the voxels: mesh", ms(got["large_ms"]), ms(got["small_ms"]), 12)
    yield grows("Its memory", Figure(got["large_MB"], "MB"), Figure(got["small_MB"], "MB"), 12)
    yield faster("Two threads: mesh", ms(got["large_ms"]), ms(got["one_thread_ms"], "one thread"), 1.7)


def opening_a_region(run: Run, region: Path) -> Iterator[Row]:
    os.environ["TUFF_REGION"] = str(region)
    whole, tenth = run("openRegion/part:1"), run("openRegion/part:10")
    for library in ("zlib", "libdeflate"):
        inflating = ms(whole[f"{library}_ms"], f"inflating its chunks with {library}")
        yield grows("Open a Minecraft region", ms(whole["open_ms"]), inflating, 3)
    yield grows("Ten times the chunks: open", ms(whole["open_ms"]), ms(tenth["open_ms"]), 12)
    yield grows("Its memory", Figure(whole["memory_MB"], "MB"), Figure(tenth["memory_MB"], "MB"), 12)


def editing(run: Run, yardstick: Figure) -> Iterator[Row]:
    for radius, most in ((32, 16), (8, 4)):
        got = run(f"dab/radius:{radius}")
        work = f"A dab of radius {radius} to its meshes, 99th percentile"
        yield within(work, ms(got["cave_p99_ms"]), yardstick, most)
    yield grows("Its median in the cave", ms(got["cave_ms"]), ms(got["small_ms"], "64³ of it"), 1.3)
    yield grows("Its undo", ms(got["cave_undo_ms"]), ms(got["small_undo_ms"], "64³ of it"), 1.3)
    small, large = run("hugeBox/1024"), run("hugeBox/4096")
    for work, key, unit, most in (
        ("Fill a box of 4096³ at odd coordinates", "fill_ms", "ms", 1000),
        ("Its undo", "undo_ms", "ms", 1000),
        ("Its memory", "megabytes", "MB", 200),
    ):
        yield within(work, Figure(large[key], unit), Figure(small[key], unit, "1024³"), most)


def against_openvdb(run: Run) -> Iterator[Row]:
    for work, name in (
        ("Fill a ball of radius 32", "sphereFill/radius:32"),
        ("Fill a ball of radius 512", "sphereFill/radius:512"),
        ("4 million scattered reads", "randomReads"),
        ("200,000 rays", "rayCasts"),
    ):
        got = run(name)
        yield faster(work, ms(got["tuff_ms"]), ms(got["openvdb_ms"], "OpenVDB"), 1)


def storing(run: Run, scene: int, name: str, most: float) -> Iterator[Row]:
    at_rest = Figure(run(f"memoryAtRest/{scene}")["bytes_a_solid_voxel"], "bytes")
    yield within(f"{name} at rest, for a solid voxel", at_rest, Figure(4, "bytes", "array"), most)
    got = run(f"againstZstd/{scene}")
    yield faster("Save it", ms(got["save_ms"]), ms(got["zstd_save_ms"], "zstd"), 1)
    yield faster("Open that", ms(got["open_ms"]), ms(got["zstd_open_ms"], "zstd"), 1)
    yield grows("Its size", Figure(got["megabytes"], "MB"), Figure(got["zstd_megabytes"], "MB", "zstd"), 1)


def showing_the_map(run: Run, yardstick: Figure) -> Iterator[Row]:
    got = run("openMap")
    yield within("Open the map to the first picture", ms(got["first_picture_ms"]), yardstick, 2000)
    yield Row("The window's longest wait meanwhile", str(ms(got["longest_wait_ms"])), str(yardstick))
    for zoom, name in ((1, "all of it in view"), (3, "from a third as far")):
        got = run(f"dabToPixels/zoom:{zoom}")
        work = f"A dab of radius 8 on it to the pixels, {name}, longest of 40"
        yield within(work, ms(got["longest_ms"]), yardstick, 100)
    got = run("orbit/0")
    rate = got["frames_a_second"]
    yield Row("Orbit all of it", str(Figure(rate, "fps")), str(yardstick), "15 fps", rate >= 15)
    yield within("Its largest cell meanwhile", Figure(got["cell_pixels"], "pixels"), None, 8)
    yield within("The longest frame as detail returns", ms(got["longest_frame_at_rest_ms"]), yardstick, 50)


def all_rows(programs: Path, scratch: Path) -> Iterator[Row]:
    engine, window = runner(programs / "tuff-bench"), runner(programs / "tuff-window-bench")
    cli = str(programs / "tuff-cli")
    for name in against_goxel.TARGETS:
        file = sample(name)
        yield from against_goxel.rows(cli, file) if file else [absent(name)]
    plain = [engine(f"meshingAgainstPlainLoop/occlusion:{occlusion}") for occlusion in (0, 1)]
    # Fixed work, which shows how fast the machine is today.
    yardstick = ms(plain[0]["plain_ms"], "plain meshing loop")
    yield from making(engine, plain)
    yield from whole_runs.rows(cli, scratch)
    yield from large_documents.rows(cli, scratch)
    tower = sample(TOWER)
    yield from breaking.rows(cli, tower, scratch) if tower else [absent(TOWER)]
    if tower:
        yield from tracing.rows(cli, tower, scratch)
        first = ms(engine("liveView/monu7")["slowest_ms"])
        yield within("From a camera move to the first live picture, at worst", first, yardstick, 200)
    region = sample(REGION)
    yield from opening_a_region(engine, region) if region else [absent(REGION)]
    yield from editing(engine, yardstick)
    yield from against_openvdb(runner(programs / "tuff-openvdb-bench"))
    yield from storing(engine, 0, "The cave", 2.2)
    if sample(BIG_MAP):
        yield from storing(engine, 1, "The map", 0.4)
        yield from showing_the_map(window, yardstick)
    else:
        yield absent(BIG_MAP)
    flight = Figure(window("flight")["megabytes"], "MB")
    yield within("Fly over 4096 × 256 × 4096 and edit it", flight, None, 2000)
    got = window("playing")
    work = "A frame of 50 moving parts, in processor time"
    yield grows(work, ms(got["playing_ms"]), ms(got["orbiting_ms"], "orbiting them"), 1.2)
    small_map = sample(SMALL_MAP)
    yield from windows_against_goxel.rows(programs / "tuff", small_map, scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(all_rows(Path(sys.argv[1]), Path(folder)))
