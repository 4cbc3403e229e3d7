"""Races the editor's window with Goxel's.

It starts its own X server of 1280 x 720 and watches that server's pixels, so both are measured alike.
"""

import mmap
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rows import Figure, Row, faster

WIDTH, HEIGHT = 1280, 720
ROUNDS = 5
ORBIT_SECONDS = 8
LONGEST_WAIT = 30


@contextmanager
def running(*command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def middle_row(screen: mmap.mmap) -> bytes:
    start = len(screen) - WIDTH * 4 * (HEIGHT // 2)
    return screen[start + 4 * 300: start + 4 * 980]


def wait_for_colours(screen: mmap.mmap, least: int, most: int = WIDTH) -> None:
    deadline = time.monotonic() + LONGEST_WAIT
    while not least <= len(set(memoryview(middle_row(screen)).cast("I"))) <= most:
        if time.monotonic() > deadline:
            sys.exit("the screen never showed what was expected")
        time.sleep(0.002)


def seconds_to_first_frame(screen: mmap.mmap, program: str | Path) -> float:
    wait_for_colours(screen, 1, 1)
    start = time.perf_counter()
    with running(program):
        wait_for_colours(screen, 3)
        return time.perf_counter() - start


def frames_a_second(screen: mmap.mmap, program: str | Path, file: Path, button: str) -> float:
    wait_for_colours(screen, 1, 1)
    with running(program, file):
        wait_for_colours(screen, 30)
        fit = f"search --onlyvisible --name . windowmove 0 0 windowsize {WIDTH} {HEIGHT}"
        subprocess.run(["xdotool", *fit.split()], check=True)
        time.sleep(5)
        moves = [f"mousemove {340 + step} 300 sleep 0.015" for step in range(ORBIT_SECONDS * 70)]
        with running("xdotool", *f"mousemove 340 300 sleep 1 mousedown {button} {' '.join(moves)}".split()):
            time.sleep(2)
            frames, last, start = 0, middle_row(screen), time.perf_counter()
            while time.perf_counter() - start < ORBIT_SECONDS - 1:
                time.sleep(0.01)
                if (row := middle_row(screen)) != last:
                    frames, last = frames + 1, row
        subprocess.run(["xdotool", "mouseup", button], check=True)
        return frames / (ORBIT_SECONDS - 1)


def rows(tuff: Path, file: Path | None, folder: Path) -> Iterator[Row]:
    """It leaves DISPLAY naming a server that has ended."""
    for variable in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        os.environ[variable] = str(folder)
    options = f"-displayfd 1 -noreset -nocursor -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir".split()
    with running("Xvfb", *options, folder) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        with (folder / "Xvfb_screen0").open("rb") as pixels:
            screen = mmap.mmap(pixels.fileno(), 0, access=mmap.ACCESS_READ)
        racers: list[str | Path] = [tuff, "goxel"]
        starts = [[seconds_to_first_frame(screen, one) for one in racers] for _ in range(ROUNDS)]
        own, theirs = (1000 * statistics.median(times) for times in zip(*starts))
        yield faster("Start to the first frame", Figure(own, "ms"), Figure(theirs, "ms", "Goxel"), 1)
        if file:
            own = frames_a_second(screen, tuff, file, "3")
            theirs = frames_a_second(screen, "goxel", file, "2")
            yield faster(f"Orbit `{file.name}`", Figure(own, "fps"), Figure(theirs, "fps", "Goxel"), 3)
