"""Shows that each check in .ci fails on the fault that it is for, in a small project."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


class ChecksTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        shutil.copy(CHECKOUT / ".clang-tidy", self.root)
        self.write("build/rooms.txt", "engine/low\nengine/high engine/low\n")
        self.write("engine/low/count.hpp", "#pragma once\n#include <cstddef>\nstd::size_t count();\n")
        self.write("engine/low/list.hpp", "#pragma once\n#include <initializer_list>\n")
        # Enough files share both headers for precompiling them to pay.
        for name in "abcde":
            self.write(f"engine/high/{name}.cpp",
                       '#include "engine/low/count.hpp"\n#include "engine/low/list.hpp"\n')

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def run_check(self, script, argument="build"):
        commands = [{"file": str(file), "command": f"c++ -std=c++20 -I{self.root} -o all.dir/{file.stem}.o"}
                    for file in self.root.rglob("*.cpp")]
        self.write("build/compile_commands.json", json.dumps(commands))
        result = subprocess.run(
            [sys.executable, "-B", CHECKOUT / ".ci" / script, self.root, self.root / argument], text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env=os.environ | {"XDG_CACHE_HOME": str(self.root / "cache")})
        return result.stdout if result.returncode != 0 else "passed"

    def test_an_include_must_be_of_a_real_file_in_a_room_within_reach(self):
        self.assertEqual(self.run_check("includes.py", "build/rooms.txt"), "passed")
        self.write("engine/high/top.hpp", "")
        self.write("tests/helper.hpp", "")
        for include in ['"engine/high/top.hpp"', "<engine/high/top.hpp>", '"engine/low/../high/top.hpp"',
                        '"count.hpp"', '"tests/helper.hpp"']:
            self.write("engine/low/wrong.cpp", f"\n#include {include}\n")
            self.assertIn("engine/low/wrong.cpp:2: ", self.run_check("includes.py", "build/rooms.txt"))

    def test_a_file_may_not_lean_on_the_includes_of_its_neighbours(self):
        self.assertEqual(self.run_check("alone.py"), "passed")
        self.write("engine/low/count.hpp", "#pragma once\n#include <cstddef>\nstd::size_t total();\n")
        self.write("engine/high/f.cpp", '#include "engine/low/list.hpp"\nconst auto sum = total();\n')
        for _ in range(2):
            self.assertIn("f.cpp:2:18: error", self.run_check("alone.py"))

    def test_a_header_may_not_lean_on_an_earlier_include(self):
        self.write("engine/low/list.hpp", "#pragma once\ninline const auto length = count();\n")
        self.assertIn("list.hpp:2:28: error", self.run_check("alone.py"))

    def test_tidy_names_the_real_place_of_a_fault_that_it_sees_only_in_main_files(self):
        self.assertEqual(self.run_check("tidy.py"), "passed")
        self.write("engine/high/c.cpp", '#include "engine/low/count.hpp"\n\nnamespace unused = std;\n')
        for _ in range(2):
            self.assertRegex(self.run_check("tidy.py"), r"high/c\.cpp:3:.*misc-unused-alias-decls")

    def test_tidy_checks_headers(self):
        self.write("engine/low/list.hpp", "#pragma once\nint Wrong_Name();\n")
        self.assertRegex(self.run_check("tidy.py"), r"low/list\.hpp:2:.*readability-identifier-naming")


if __name__ == "__main__":
    unittest.main()
