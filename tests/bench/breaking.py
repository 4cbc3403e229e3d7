"""Times whole runs of `tuff-cli fracture` against a plain export: breaking.py TUFF_CLI FILE"""

import json
import struct
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rows import Figure, Row, grows, print_table
from whole_runs import Command, in_turns


def pieces_in(glb: Path) -> int:
    content = glb.read_bytes()
    (length,) = struct.unpack_from("<I", content, 12)
    return sum("piece" in node.get("extras", {}) for node in json.loads(content[20:][:length])["nodes"])


def rows(cli: str, file: Path, folder: Path) -> Iterator[Row]:
    def breaking(style: str, pieces: int) -> Command:
        options = f"--style {style} --pieces {pieces} --min-fraction 0.05"
        return [cli, "fracture", file, folder / f"{pieces}.glb", *options.split()]

    def figure(seconds: float, wanted: int) -> Figure:
        made = pieces_in(folder / f"{wanted}.glb")
        if made < wanted:
            sys.exit(f"{file} gave {made} of {wanted} pieces")
        return Figure(1000 * seconds, "ms", f"{made} pieces")

    for style in ("voxel", "plane"):
        plain, few = in_turns([cli, "convert", file, folder / "plain.glb"], breaking(style, 50))
        baseline = Figure(1000 * plain[0], "ms", "plain GLB")
        yield grows(f"Break `{file.name}` in `{style}` style", figure(few[0], 50), baseline, 10)
        few, many = in_turns(breaking(style, 50), breaking(style, 500))
        yield grows("Ten times the pieces", figure(many[0], 500), figure(few[0], 50), 15)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(rows(sys.argv[1], Path(sys.argv[2]), Path(scratch)))
