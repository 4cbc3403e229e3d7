"""Checks that every source file and header compiles alone: alone.py CHECKOUT BUILD_FOLDER.

In the build's batches, a file can lean on its neighbours' includes and on the precompiled header. Here a file
gets precompiled only headers that it includes anyway. As those are checked too, that hides nothing.
"""

import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path

from compilation import CLANG, all_pass, inputs_of, sources_of, stamp_for

Files = frozenset[Path]
# Precompiling headers takes this many times as long as parsing them.
PRECOMPILING_COST = 2


@cache
def size_of(path: Path) -> int:
    return path.stat().st_size


def plan(headers_of: dict[Path, Files], inputs: dict[Path, Files]) -> dict[Files, list[Path]]:
    """Groups files by the headers to precompile for them, taking greedily the set that saves most parsing."""
    sharers = defaultdict(list)
    for file, headers in headers_of.items():
        for header in headers:
            sharers[file.parent, header].append(headers)
    candidates = {sets[0].intersection(*sets) for sets in sharers.values() if len(sets) > 1}
    users = {headers: [file for file, own in headers_of.items() if headers <= own] for headers in candidates}
    weight = {headers: sum(map(size_of, Files().union(*map(inputs.__getitem__, headers))))
              for headers in [Files(), *candidates]}
    chosen = dict.fromkeys(headers_of, Files())

    def saving(headers: Files) -> int:
        saved = sum(max(0, weight[headers] - weight[chosen[file]]) for file in users[headers])
        return saved - PRECOMPILING_COST * weight[headers]

    while candidates and saving(best := max(candidates, key=saving)) > 0:
        for file in users[best]:
            chosen[file] = max(chosen[file], best, key=weight.__getitem__)
    groups = defaultdict(list)
    for file, headers in chosen.items():
        groups[headers].append(file)
    return groups


def compiles(arguments: list[str]) -> bool:
    return subprocess.run([CLANG, "-w", *arguments], check=False).returncode == 0


def check(flags: tuple[str, ...], headers: Files, stamps: dict[Path, Path]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder, "prefix.hpp")
        prefix.write_text("".join(f'#include "{header}"\n' for header in sorted(headers)), encoding="utf-8")
        precompiled = f"{prefix}.pch"
        if not compiles([*flags, "-fpch-instantiate-templates", str(prefix), "-o", precompiled]):
            return False
        passed = [stamp for file, stamp in stamps.items()
                  if compiles([*flags, "-fsyntax-only", "-include-pch", precompiled, "-xc++", str(file)])]
    for stamp in passed:
        stamp.touch()
    return len(passed) == len(stamps)


def main(root: Path, build: Path) -> int:
    sources = sources_of(build)
    # A precompiled header fits only one set of flags, so every file gets those of all.
    flags = tuple(dict.fromkeys(flag for source in sources for flag in source.flags if flag != "-fPIE"))
    inputs = inputs_of({source.path: flags for source in sources})
    headers = frozenset(path for path in Files().union(*inputs.values())
                        if path.suffix == ".hpp" and root in path.parents and build not in path.parents)
    inputs |= inputs_of(dict.fromkeys(headers, flags))

    version = subprocess.check_output([CLANG, "--version"], text=True).splitlines()[0]
    stamps = {file: stamp_for(root, [version, *flags], read | {Path(__file__)})
              for file, read in inputs.items()}
    stale = {file: (read & headers) - {file} for file, read in inputs.items() if not stamps[file].exists()}
    print(f"Compiling alone: {len(stale)} files to check", flush=True)
    groups = sorted(plan(stale, inputs).items(), key=lambda group: len(group[1]), reverse=True)
    jobs = [(prefix, {file: stamps[file] for file in files}) for prefix, files in groups]
    return 0 if all_pass(lambda job: check(flags, *job), jobs) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
