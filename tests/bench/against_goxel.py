"""Times whole exports to glTF, taking turns with Goxel: against_goxel.py TUFF_CLI FILE...

Goxel needs an X server. "Writing" is a plain write and sync of as many bytes as Tuff wrote.
Tuff's time includes that sync, and Goxel's has none.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from rows import Figure, Row, faster, print_table, within

# Times as fast as Goxel. They amount to half of vengi's time.
TARGETS = {
    "dragon.vox": 17,
    "monu3.vox": 17,
    "monu7.vox": 15,
    "monu10.vox": 17,
    "menger.vox": 9,
    "nature.vox": 16,
    "aceofspades.vxl": 30,
}
MOST_MEBIBYTES = {"aceofspades.vxl": 100}
ROUNDS = 5
# Tuff's runs are short, so it gets more of them.
OWN_RUNS = 3


def measure(*command: str | Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MiB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def medians(runs: list[tuple[float, float]]) -> tuple[float, float]:
    return statistics.median(run[0] for run in runs), statistics.median(run[1] for run in runs)


def seconds_to_write(file: Path, size: int) -> float:
    block = os.urandom(1 << 20)
    start = time.perf_counter()
    with file.open("wb") as out:
        for done in range(0, size, len(block)):
            out.write(block[: size - done])
        out.flush()
        os.fsync(out.fileno())
    return time.perf_counter() - start


def rows(cli: str, file: Path) -> Iterator[Row]:
    own, goxel, disk = [], [], []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            own += [measure(cli, "convert", file, folder / f"{run}.glb") for run in range(OWN_RUNS)]
            disk.append(seconds_to_write(folder / "plain", (folder / "0.glb").stat().st_size))
            goxel.append(measure("goxel", file, "--export", folder / "a.gltf"))
    mine, my_memory = medians(own)
    theirs, their_memory = medians(goxel)
    yield faster(
        f"`{file.name}` to GLB",
        Figure(1000 * mine, "ms", f"{1000 * statistics.median(disk):.0f} of it writing"),
        Figure(1000 * theirs, "ms", "Goxel"),
        TARGETS.get(file.name),
    )
    if most := MOST_MEBIBYTES.get(file.name):
        yield within("Its memory", Figure(my_memory, "MiB"), Figure(their_memory, "MiB", "Goxel"), most)


if __name__ == "__main__":
    print_table(row for file in sys.argv[2:] for row in rows(sys.argv[1], Path(file)))
