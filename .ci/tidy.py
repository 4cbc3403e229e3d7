"""Runs clang-tidy on every C++ file: tidy.py CHECKOUT BUILD_FOLDER.

Parsing library headers would take most of the time, so a target's files are checked in batches. A batch is
their text joined, as some checks pass over included files. One that passed is not checked again until
something that it reads changes.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from compilation import Source, all_pass, inputs_of, sources_of, stamp_for

TIDY = "clang-tidy-22"
BATCH_SIZE = 32


def batches_of(sources: list[Source]) -> list[list[Source]]:
    groups = defaultdict(list)
    for source in sources:
        # Highway includes such a file again for each instruction set.
        alone = "<hwy/foreach_target.h>" in source.path.read_text(encoding="utf-8")
        groups[source.path if alone else source.target, source.flags].append(source)
    return [group[i:i + BATCH_SIZE] for group in groups.values() for i in range(0, len(group), BATCH_SIZE)]


def joined(batch: list[Source]) -> tuple[str, list[str]]:
    """The text of a batch, and each line's place as FILE:LINE."""
    lines: list[str] = []
    places = []
    for source in batch:
        # Only an include that one file repeats is a fault.
        earlier = {line for line in lines if line.startswith("#include")}
        for number, line in enumerate(source.path.read_text(encoding="utf-8").splitlines(), 1):
            lines.append("" if line in earlier else line)
            places.append(f"{source.path}:{number}")
    return "\n".join(lines) + "\n", places


def check(config: Path, batch: list[Source], stamp: Path) -> bool:
    text, places = joined(batch)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        main_file = file.name if len(batch) > 1 else str(batch[0].path)
        command = [TIDY, "--quiet", f"--config-file={config}", main_file, "--", "-w", *batch[0].flags]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        report = result.stdout or result.stderr
        print(re.sub(re.escape(file.name) + r":(\d+)", lambda at: places[int(at[1]) - 1], report), flush=True)
    return result.returncode == 0


def main(root: Path, build: Path) -> int:
    config = root / ".clang-tidy"
    version = subprocess.check_output([TIDY, "--version"], text=True).splitlines()[0]
    sources = sources_of(build)
    inputs = inputs_of({source.path: source.flags for source in sources})
    stale = []
    for batch in batches_of(sources):
        read = {config, Path(__file__)}.union(*(inputs[source.path] for source in batch))
        stamp = stamp_for(root, [version, *batch[0].flags], read)
        if not stamp.exists():
            stale.append((batch, stamp))
    stale.sort(key=lambda job: len(job[0]), reverse=True)
    print(f"clang-tidy: {sum(len(batch) for batch, _ in stale)} files to check", flush=True)
    return 0 if all_pass(lambda job: check(config, *job), stale) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
