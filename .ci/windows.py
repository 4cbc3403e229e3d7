"""Compiles and lints the code that only Windows runs, so that it cannot rot: windows.py CHECKOUT.

It needs only the engine's header-only libraries, which are the same for every system.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from compilation import Source, all_pass
from tidy import check

COMPILER = "x86_64-w64-mingw32-g++-posix"
PATTERNS = ("engine/platform/windows/*.cpp", "engine/platform/fonts/direct_write.cpp",
            "app/cli/windowless/wgl.cpp", "packaging/windows/*.cpp")
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wold-style-cast", "-Werror",
            "-Wno-sign-conversion", "-Wno-missing-field-initializers")


def compiles(source: Source) -> bool:
    command = [COMPILER, "-fsyntax-only", *WARNINGS, *source.flags, str(source.path)]
    return subprocess.run(command, check=False).returncode == 0


def main(root: Path) -> int:
    flags = ("-std=c++20", f"-I{root}", f"-isystem{root}/build-index/ui/glad/include",
             "-idirafter/usr/include", "-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN", "-D_WIN32_WINNT=0x0A00")
    sources = [Source(path, "", flags) for pattern in PATTERNS for path in sorted(root.glob(pattern))]
    print(f"Windows: {len(sources)} files to check", flush=True)
    if not all_pass(compiles, sources):
        return 1
    batch = [source._replace(flags=(*flags, "--target=x86_64-w64-mingw32")) for source in sources]
    with tempfile.NamedTemporaryFile() as stamp:
        return 0 if check(root / ".clang-tidy", batch, Path(stamp.name)) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
