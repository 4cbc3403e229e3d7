"""Tries exports in other programs: check.py TUFF_CLI NODE_MODULES UNSTABLE_ROOT WORK_FOLDER [PART...]

It needs a display, and root's rights for the programs of Debian unstable. Pictures stay in the work folder.
"""

import shutil
import sys
from pathlib import Path

from imports import check_imports
from physics import check_add_on, check_crates, check_walks
from pictures import check_against_cycles, check_blender_pictures, check_godot_pictures
from programs import Programs

PARTS = {
    "imports": check_imports,
    "pictures": check_godot_pictures,
    "renders": check_blender_pictures,
    "cycles": check_against_cycles,
    "walks": check_walks,
    "crates": check_crates,
    "add-on": check_add_on,
}


def main(arguments: list[str]) -> int:
    cli, node_modules, unstable, work = (Path(argument).resolve() for argument in arguments[:4])
    failed = False
    for part in arguments[4:] or PARTS:
        programs = Programs(cli, node_modules, unstable, work / part)
        shutil.rmtree(programs.work, ignore_errors=True)
        programs.work.mkdir(parents=True)
        PARTS[part](programs)
        failed = failed or programs.failed
    print(f"The pictures are in {work}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
