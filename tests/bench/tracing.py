"""Times the path tracer beside Cycles: tracing.py TUFF_CLI FILE"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rows import Figure, Row, faster, print_table

SCRIPT = Path(__file__).resolve().parent.parent / "engines" / "beside_cycles.py"


def rows(cli: str, file: Path, folder: Path) -> Iterator[Row]:
    blender = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", str(SCRIPT), "--"]
    # Blender takes its modules from the first Python on the path, which must be the system's.
    variables = os.environ | {"PATH": "/usr/bin:" + os.environ["PATH"]}
    subprocess.run([*blender, cli, file, folder, "speed"], env=variables, capture_output=True, check=True)
    got = json.loads((folder / "report.json").read_text())
    own, theirs = Figure(1e9 / got["rate"], "ns"), Figure(1e9 / got["cycles_rate"], "ns", "Cycles")
    yield faster(f"Trace a sample of `{file.name}`", own, theirs, 3)
    own = Figure(got["seconds"], "s", f"{got['samples']} samples, error {got['error']:.2f}")
    theirs = Figure(got["cycles_seconds"], "s", f"Cycles, 256 samples, error {got['cycles_error']:.2f}")
    yield faster("Trace and denoise it to Cycles' error", own, theirs, 20)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(rows(sys.argv[1], Path(sys.argv[2]), Path(scratch)))
