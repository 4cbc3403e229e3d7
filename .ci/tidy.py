"""Runs clang-tidy on the files of a finished Ninja build: tidy.py BUILD_FOLDER.

A file that passed is not checked again until it, something that it includes, its flags or the
configuration changes. The record holds no paths, so that clones share it.
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tuff" / "tidy"
TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-error"]


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def inputs_by_source(build: Path) -> dict[Path, list[Path]]:
    """What the compiler read for each source file. Ninja lists the source first."""
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    inputs = {}
    for record in listing.split("\n\n"):
        files = [build / line.strip() for line in record.splitlines() if line.startswith(" ")]
        if files:
            inputs[files[0].resolve()] = files
    return inputs


def check(build: Path, source: Path, stamp: Path) -> bool:
    result = subprocess.run([*TIDY, "-p", build, source], capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: Path) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY[0], "--version"], text=True).splitlines()[0]
    inputs = inputs_by_source(build)
    stale = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if build not in source.parents:
            parts = [version, *TIDY, entry["command"].replace(str(ROOT), "")]
            parts += map(digest, [ROOT / ".clang-tidy", *inputs[source]])
            stamp = PASSED / hashlib.sha256("\n".join(parts).encode()).hexdigest()
            if not stamp.exists():
                stale[source] = stamp
    print(f"clang-tidy: {len(stale)} files to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda source: check(build, source, stale[source]), stale))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
