"""What the Clang checks share: compile commands, what each file includes, and a record of what passed."""

import hashlib
import json
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

CLANG = "clang++-22"
Item = TypeVar("Item")


class Source(NamedTuple):
    path: Path
    target: str
    # Those that change the meaning of code, each as one word.
    flags: tuple[str, ...]


def sources_of(build: Path) -> list[Source]:
    """The C++ files of a build folder that compiles each one separately, without the generated ones."""
    sources = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        flags = tuple(word for word in words if word.startswith(("-D", "-I", "-isystem", "-std=", "-fPI")))
        if build not in path.parents:
            sources.append(Source(path, words[words.index("-o") + 1].partition(".dir/")[0], flags))
    return sorted(sources)


def inputs_of(flags_by_file: dict[Path, tuple[str, ...]]) -> dict[Path, frozenset[Path]]:
    """Every file that the compiler reads for each of these, itself included."""
    commands = [{"directory": "/", "file": str(path), "arguments": [CLANG, "-xc++", "-w", *flags, str(path)]}
                for path, flags in flags_by_file.items()]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump(commands, database)
        database.flush()
        scan = subprocess.check_output(
            ["clang-scan-deps-22", "--format=experimental-full", f"--compilation-database={database.name}"])
    units = (unit["commands"][0] for unit in json.loads(scan)["translation-units"])
    return {Path(unit["input-file"]): frozenset(map(real_path, unit["file-deps"])) for unit in units}


@cache
def real_path(name: str) -> Path:
    return Path(name).resolve()


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def stamp_for(root: Path, settings: Iterable[str], inputs: Iterable[Path]) -> Path:
    """A file to make when a check of these inputs passes. It depends on no path, so that clones share it."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tuff" / "lint"
    folder.mkdir(parents=True, exist_ok=True)
    parts = [*(setting.replace(str(root), "") for setting in settings), *sorted(map(digest, inputs))]
    return folder / hashlib.sha256("\n".join(parts).encode()).hexdigest()


def all_pass(check: Callable[[Item], bool], items: Iterable[Item]) -> bool:
    """Checks every item, on all cores."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(check, items)))
