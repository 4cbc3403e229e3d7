"""Times whole runs on many layers, many colours and a huge box: large_documents.py TUFF_CLI"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from against_goxel import measure
from rows import Figure, Row, grows, print_table, within
from whole_runs import Command, in_turns

EMPTY = 'document:add_layer("part")'
# Fifty houses with a hundred linked copies each. `arg[1]` says whether they are hollow.
CITY = """
for house = 0, 49 do
    local layer = document:add_layer("house " .. house)
    local x, z = house % 7 * 13, house // 7 * 13
    tuff.operations.box(layer, {start = {x, 0, z}, end_ = {x + 7 + house % 5, 7 + house // 10, z + 11},
                                hollow = arg[1] == "hollow", material = 1 + house})
    tuff.operations.array(layer, {count = {10, 1, 10}, step = {91, 0, 105}})
end
"""
NOISE = """
local layer = document:add_layer("noise")
for y = 0, 99 do
    local voxels = {}
    for i = 1, 100 * 100 do voxels[i] = 1 << 24 | math.random(0, 0xffffff) end
    layer:write({0, y, 0}, {99, y, 99}, voxels)
end
"""


def from_script(cli: str, script: str, file: Path, *arguments: str) -> Path:
    file.with_suffix(".lua").write_text(script, encoding="utf-8")
    measure(cli, "run", file.with_suffix(".lua"), *arguments, "--out", file)
    return file


def applying(cli: str, words: str, file: Path, result: Path) -> Command:
    operation, *options = words.split()
    return [cli, "apply", operation, file, result, *options]


def compared(work: str, own: Command, baseline: Command, name: str, most: float) -> Row:
    first, second = in_turns(own, baseline)
    return grows(work, Figure(1000 * first[0], "ms"), Figure(1000 * second[0], "ms", name), most)


def many_layers(cli: str, folder: Path) -> Iterator[Row]:
    merged, result = folder / "merged.tuff", folder / "result.tuff"
    for work, job, houses in ("Hollow", "hollow", "solid"), ("Fill cavities", "fill-cavities", "hollow"):
        city = from_script(cli, CITY, folder / "city.tuff", houses)
        measure(cli, "convert", city, folder / "merged.pvox")
        measure(cli, "convert", folder / "merged.pvox", merged)
        yield compared(f"{work} on 5,000 linked copies", applying(cli, job, city, result),
                       applying(cli, job, merged, result), "merged", 3)


def many_colours(cli: str, folder: Path) -> Iterator[Row]:
    noise, result = from_script(cli, NOISE, folder / "noise.tuff"), folder / "result.tuff"
    jobs: dict[str, Command] = {
        "A million colours to .vox": [cli, "convert", noise, folder / "result.vox"],
        "Reduce them to 255": applying(cli, "reduce-colours --count 255", noise, result),
        "Extract a palette from them": applying(cli, "extract-palette", noise, result),
    }
    for work, job in jobs.items():
        yield compared(work, job, [cli, "convert", noise, result], "saving them", 20)


def huge_box(cli: str, folder: Path) -> Iterator[Row]:
    def box(name: str, end: str) -> Path:
        file = from_script(cli, EMPTY, folder / name)
        measure(*applying(cli, f"box --start 1,1,1 --end {end}", file, file))
        return file

    small, large = box("small.tuff", "2590,1295,2590"), box("large.tuff", "8192,4096,8192")
    yield compared("Check a box of 8192 × 4096 × 8192", [cli, "check", large], [cli, "check", small],
                   "a tenth of the surface", 12)
    turning = applying(cli, "rotate --degrees 30", large, large)
    start = time.perf_counter()
    turn = subprocess.run(turning, capture_output=True, check=False)
    if b"smaller" not in turn.stderr:
        sys.exit("The turn of the huge box was not refused for its size")
    yield within("Refuse to turn it by 30°", Figure(1000 * (time.perf_counter() - start), "ms"), None, 1000)


def rows(cli: str, folder: Path) -> Iterator[Row]:
    for part in many_layers, many_colours, huge_box:
        yield from part(cli, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(rows(sys.argv[1], Path(scratch)))
