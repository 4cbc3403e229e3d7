"""Times whole exports to glTF, taking turns with Goxel: against_goxel.py TUFF_CLI FILE...

Goxel needs an X server. The last column is a plain write and sync of as many bytes as Tuff wrote,
which Tuff's time includes and Goxel's does not.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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


def main(cli: str, files: list[str]) -> None:
    print("| File | Tuff | Goxel | Ratio | Tuff's memory | Goxel's | Plain write |\n" + "|---" * 7 + "|")
    for file in files:
        own, goxel, disk = [], [], []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                own += [measure(cli, "convert", file, folder / f"{run}.glb") for run in range(OWN_RUNS)]
                disk.append(seconds_to_write(folder / "plain", (folder / "0.glb").stat().st_size))
                goxel.append(measure("goxel", file, "--export", folder / "a.gltf"))
        mine, my_memory = medians(own)
        theirs, their_memory = medians(goxel)
        print(
            f"| {Path(file).name} | {1000 * mine:.0f} ms | {1000 * theirs:,.0f} ms | {theirs / mine:.1f} "
            f"| {my_memory:.0f} MiB | {their_memory:.0f} MiB | {1000 * statistics.median(disk):.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
