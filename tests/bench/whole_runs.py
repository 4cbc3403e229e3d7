"""Times whole runs of tuff-cli at two sizes and two thread counts: whole_runs.py TUFF_CLI"""

import sys
import tempfile
from pathlib import Path

from against_goxel import measure, medians

ROUNDS = 3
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
        "Open": ["info", cave],
        "Open and save": ["convert", cave, saved],
        "Open, mesh and export quads": ["convert", cave, folder / "a.glb", "--topology", "quads"],
        "Open and export": ["convert", cave, folder / "a.glb"],
        "Open, flood fill and save": ["apply", "fill", cave, saved, "--cell", "0,0,0", "--match", "shape"],
        "Open, select and save": ["apply", "select-connected", cave, saved, "--cell", "0,0,0"],
    }


def main(cli: str, folder: Path) -> None:
    small, large = (folder / f"{size}.tuff" for size in SIZES)
    for size, cave in zip(SIZES, (small, large)):
        measure(cli, *generating(size, cave))

    print("| Ten times the voxels | Small | Large | Times the time | Times the memory |\n" + "|---" * 5 + "|")
    for (name, first), second in zip(jobs(small, folder).items(), jobs(large, folder).values()):
        one, ten = in_turns([cli, *first], [cli, *second])
        print(
            f"| {name} | {1000 * one[0]:,.0f} ms | {1000 * ten[0]:,.0f} ms "
            f"| {ten[0] / one[0]:.1f} | {ten[1] / one[1]:.1f} |",
            flush=True,
        )

    print("\n| Threads | One | Two | Times as fast |\n" + "|---" * 4 + "|")
    threaded = {"Generate and save": generating(SIZES[1], folder / "saved.tuff"), **jobs(large, folder)}
    for name, job in threaded.items():
        one, two = in_turns([cli, *job, "--threads", "1"], [cli, *job, "--threads", "2"])
        print(
            f"| {name} | {1000 * one[0]:,.0f} ms | {1000 * two[0]:,.0f} ms | {one[0] / two[0]:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
