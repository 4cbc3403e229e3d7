"""Checks that every include names a real file that its room may use: includes.py CHECKOUT ROOMS_FILE.

Each line of ROOMS_FILE, which CMake writes, has a room's folder and then those of the rooms that it reaches.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

INCLUDE = re.compile(r'\s*#\s*include\s*(?:"([^"]+)"|<((?:app|cmake|engine|tests|ui)/[^>]+)>)')
GENERATED = (".inc", ".moc")


def room_of(path: str) -> str:
    return "/".join(PurePosixPath(path).parts[:2])


def fault_of(root: Path, source: str, included: str, reach: dict[str, list[str]]) -> str | None:
    if ".." in PurePosixPath(included).parts or not (root / included).is_file():
        return "is not a file's path from the top of the checkout"
    room = room_of(source)
    if room.startswith("tests/"):
        return None
    # A program may use any room. A folder of engine/ or ui/ that is not declared may use none.
    allowed = [room, *(reach if room.startswith("app/") else reach.get(room, []))]
    return None if room_of(included) in allowed else f"is in a room that {room} may not use"


def faults(root: Path, reach: dict[str, list[str]]) -> Iterator[str]:
    for top in ("app", "engine", "tests", "ui"):
        for path in sorted((root / top).rglob("*.[ch]pp")):
            source = path.relative_to(root).as_posix()
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                included = (match[1] or match[2]) if match else ""
                if included and not included.endswith(GENERATED):
                    if fault := fault_of(root, source, included, reach):
                        yield f"{source}:{number}: {included} {fault}"


def main(root: Path, rooms_file: Path) -> int:
    lines = map(str.split, rooms_file.read_text().splitlines())
    found = list(faults(root, {room: reached for room, *reached in lines}))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
