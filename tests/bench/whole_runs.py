"""Times whole runs of tuff-cli at two sizes and two thread counts."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from against_goxel import measure, medians
from rows import Figure, Row, faster, grows

ROUNDS = 5
# The second has ten times the voxels, and as many sites to the square metre.
SIZES = (160, 506)
HEIGHT = 128

Command = list[str | Path]


def in_turns(first: Command, second: Command) -> list[tuple[float, float]]:
    runs = [(measure(*first), measure(*second)) for _ in range(ROUNDS)]
    return [medians([run[side] for run in runs]) for side in (0, 1)]


def generating(size: int, file: Path) -> Command:
    # Its floor joins all its rock, and has a voxel at the origin.
    shape = f"--size {size} --height {HEIGHT} --seed-count {size * size // 500} --seal floor"
    return ["generate", "cave-blue", file, *shape.split()]


def jobs(cave: Path, folder: Path) -> dict[str, Command]:
    saved = folder / "saved.tuff"
    return {
        "open": ["info", cave],
        "save": ["convert", cave, saved],
        "export as quads": ["convert", cave, folder / "a.glb", "--topology", "quads"],
        "export": ["convert", cave, folder / "a.glb"],
        "flood fill": ["apply", "fill", cave, saved, "--cell", "0,0,0", "--match", "shape"],
        "select": ["apply", "select-connected", cave, saved, "--cell", "0,0,0"],
    }


def two_at_once(cli: str, folder: Path) -> Row:
    """What a second core gives on this machine today, where nothing at all is shared."""

    def seconds_for(count: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor() as pool:
            for run in range(count):
                pool.submit(measure, cli, *generating(SIZES[1], folder / f"{run}.tuff"), "--threads", "1")
        return (time.perf_counter() - start) / count

    one, two = medians([(seconds_for(1), seconds_for(2)) for _ in range(ROUNDS)])
    baseline = Figure(1000 * one, "ms", "one at a time")
    return faster("Two separate runs at once, each", Figure(1000 * two, "ms"), baseline, None)


def rows(cli: str, folder: Path) -> Iterator[Row]:
    small, large = (folder / f"{size}.tuff" for size in SIZES)
    for size, cave in zip(SIZES, (small, large)):
        measure(cli, *generating(size, cave))

    for (name, first), second in zip(jobs(small, folder).items(), jobs(large, folder).values()):
        one, ten = in_turns([cli, *first], [cli, *second])
        work = f"Ten times the voxels: {name}"
        yield grows(work, Figure(1000 * ten[0], "ms"), Figure(1000 * one[0], "ms"), 12)
        yield grows("Its memory", Figure(ten[1], "MiB"), Figure(one[1], "MiB"), 12)

    threaded = {"generate": generating(SIZES[1], folder / "a.tuff"), "export": jobs(large, folder)["export"]}
    for name, job in threaded.items():
        one, two = in_turns([cli, *job, "--threads", "1"], [cli, *job, "--threads", "2"])
        baseline = Figure(1000 * one[0], "ms", "one thread")
        yield faster(f"Two threads: {name}", Figure(1000 * two[0], "ms"), baseline, 1.7)
    yield two_at_once(cli, folder)
