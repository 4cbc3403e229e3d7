"""Runs tuff-cli, and the programs that its exports are tried in."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RESOURCES = HERE.parent.parent / "resources"
Report = dict[str, Any]


def run(*command: object, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=600, check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout + result.stderr


def read_report(path: Path) -> Report:
    report: Report = json.loads(path.read_text())
    return report


@dataclass
class Programs:
    cli: Path
    node_modules: Path
    # A root of Debian unstable, which has Godot 4 and Blender 5.
    unstable: Path
    work: Path
    failed: bool = False

    def tell(self, name: str, problems: list[str], figures: str = "") -> None:
        self.failed = self.failed or bool(problems)
        print(f"{name}: {'; '.join(problems) or 'right'}{f' ({figures})' if figures else ''}", flush=True)

    def tuff(self, *arguments: object) -> str:
        return run(self.cli, *arguments, "--quiet", folder=self.work)

    def in_unstable(self, *command: object, folder: Path) -> str:
        shared = os.path.commonpath([HERE, self.work])
        return run(HERE / "in_unstable.sh", self.unstable, shared, *command, folder=folder)

    def blender(self, version: int, script: str, *arguments: object) -> None:
        command = ["blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P", HERE / script, "--"]
        if version == 3:
            run(*command, *arguments)
        else:
            self.in_unstable(*command, *arguments, folder=self.work)

    def in_blender(self, version: int, files: list[Path]) -> list[Report]:
        self.blender(version, "in_blender.py", *files)
        return [read_report(Path(f"{file}.json")) for file in files]

    def in_node(self, script: str, files: list[Path]) -> list[Report]:
        for file in files:
            run("node", HERE / script, self.node_modules, file, f"{file}.json")
        return [read_report(Path(f"{file}.json")) for file in files]

    def in_godot3(self, file: Path) -> Report:
        project = file.with_suffix(".godot")
        project.mkdir()
        shutil.copy(file, project / "model.glb")
        shutil.copy(HERE / "in_godot3.gd", project)
        (project / "project.godot").write_text("config_version=4\n")
        (project / "export_presets.cfg").write_text(
            '[preset.0]\nname="pack"\nplatform="Linux/X11"\nrunnable=true\nexport_filter="all_resources"\n'
            'include_filter=""\nexclude_filter=""\npatch_list=PoolStringArray()\n[preset.0.options]\n'
        )
        # As the manual advises for flipbooks.
        (project / "model.glb.import").write_text('[remap]\nimporter="scene"\n[params]\nanimation/fps=60\n')
        # Exporting a pack is the way to make it import without a window.
        run("godot3-server", "--path", ".", "--export-pack", "pack", "out.pck", folder=project)
        run("godot3-server", "--path", ".", "-s", "in_godot3.gd", folder=project)
        return read_report(project / "report.json")


class Godot4:
    """A project with Godot's default settings."""

    def __init__(self, programs: Programs, name: str, add_on: bool = False) -> None:
        self.programs, self.folder = programs, programs.work / name
        shutil.copytree(HERE / "godot4", self.folder)
        self.settings = "config_version=5\n"
        if add_on:
            shutil.copytree(RESOURCES / "godot" / "addons", self.folder / "addons")
            self.settings += '[editor_plugins]\nenabled=PackedStringArray("res://addons/tuff/plugin.cfg")\n'
        self.choose_physics("DEFAULT")
        self.cli = self.folder / ".tuff-cli"
        self.cli.write_text(f'#!/bin/sh\nexec /usr/sbin/chroot /outside "{programs.cli}" "$@"\n')
        self.cli.chmod(0o755)

    def choose_physics(self, engine: str) -> None:
        physics = f'[physics]\n3d/physics_engine="{engine}"\n'
        (self.folder / "project.godot").write_text(self.settings + physics)

    def _godot(self, *arguments: object) -> str:
        # A script that fails leaves Godot running.
        command = ["env", f"TUFF_CLI={self.cli}", "timeout", 500, "godot", "--audio-driver", "Dummy"]
        return self.programs.in_unstable(*command, *arguments, folder=self.folder)

    def import_all(self) -> list[str]:
        """Gives Godot's errors. Textures end up compressed, as once the editor has seen them in 3D."""
        printed = self._godot("--headless", "--import")
        textures = list(self.folder.rglob("*.png.import"))
        for settings in textures:
            settings.write_text(settings.read_text().replace("compress/mode=0", "compress/mode=2"))
        printed += self._godot("--headless", "--import") if textures else ""
        return [line for line in printed.splitlines() if "ERROR" in line or "WARNING" in line]

    def ask(self, script: str, job: Report, renderer: str = "") -> Report:
        """With a renderer it draws, and otherwise it runs as fast as it can."""
        (self.folder / "job.json").write_text(json.dumps(job))
        (self.folder / "report.json").unlink(missing_ok=True)
        display = ["--rendering-method", renderer] if renderer else ["--headless"]
        printed = self._godot(*display, "--fixed-fps", 60, "-s", script)
        if "SCRIPT ERROR" in printed or not (self.folder / "report.json").exists():
            sys.exit(f"{script} failed:\n{printed}")
        return read_report(self.folder / "report.json")
