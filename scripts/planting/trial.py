"""Lints a file with one plant in it, and decides whether the plant was reported."""

from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import PlantingError, sites
from .project import Project
from .sample import Plant

_TIME_LIMIT = 600
_DIAGNOSTIC = re.compile(
    r"^(.+?):(\d+):\d+: (warning|error|note): (.*?)(?: \[(cuda-[a-z-]+)[^\]]*\])?$", re.MULTILINE
)


@dataclass(frozen=True)
class Finding:
    check: str
    message: str
    trail: list[tuple[Path, int]]  # The warning's line, then those of its notes.

    def same_as(self, other: Finding) -> bool:
        return (self.check, self.message, self.trail[0]) == (
            other.check,
            other.message,
            other.trail[0],
        )


@dataclass(frozen=True)
class Linted:
    status: int | None  # None after a time-out.
    output: str
    findings: list[Finding]


@dataclass(frozen=True)
class Verdict:
    reported: bool
    remark: str
    original_line: str
    planted_line: str


def _findings(output: str, folder: Path) -> list[Finding]:
    findings = []
    trail: list[tuple[Path, int]] = []
    for file, line, level, message, check in _DIAGNOSTIC.findall(output):
        if level != "note":
            trail = []
            if check:
                findings.append(Finding(check, message, trail))
        trail.append(((folder / file).resolve(), int(line)))
    return findings


def _reports(finding: Finding, plant: Plant, file: Path) -> bool:
    return any(
        finding.check == place.check
        and (place.is_anywhere or (path == file and place.first_line <= n <= place.last_line))
        for place in plant.places
        for path, n in finding.trail
    )


def _remark_on_miss(linted: Linted, new: list[Finding]) -> str:
    if linted.status is None:
        return "the checker timed out"
    if linted.status not in (0, 1):
        return f"the checker ended with status {linted.status}"
    if new:
        others = ", ".join(sorted({finding.check for finding in new}))
        return f"new warnings of another check or at another place: {others}"
    return "no new warning"


def planted_text(project: Project, plant: Plant) -> str:
    text = project.text(plant.file)
    if not text.startswith(plant.edit.old, plant.edit.offset):
        raise PlantingError(f"the file of {plant.id} has changed; draw the plants again")
    return sites.apply(text, [plant.edit])


class Judge:
    def __init__(self, checker: Path, whole_project: bool) -> None:
        self._checker = checker
        self._whole_project = whole_project
        self._baselines: dict[tuple[str, str], list[Finding]] = {}

    def command_line(self, project: Project, unit: str) -> list[str]:
        """Also writes the compile database that the command names."""
        folder = str(project.scratch)
        entries = [
            {
                "directory": folder,
                "file": str(project.copy_of(each)),
                "arguments": project.command_line(each),
            }
            for each in (project.units if self._whole_project else [unit])
        ]
        (project.scratch / "compile_commands.json").write_text(json.dumps(entries))
        named = [] if self._whole_project else [str(project.copy_of(unit))]
        return [str(self._checker), "-p", folder, *named]

    def _lint(self, project: Project, unit: str) -> Linted:
        try:
            done = subprocess.run(
                self.command_line(project, unit),
                cwd=project.scratch,
                capture_output=True,
                timeout=_TIME_LIMIT,
            )
        except subprocess.TimeoutExpired:
            return Linted(None, "", [])
        output = (done.stdout + done.stderr).decode(errors="replace")
        return Linted(done.returncode, output, _findings(output, project.scratch))

    def _is_new(self, finding: Finding, project: Project, unit: str) -> bool:
        key = (project.name, "" if self._whole_project else unit)
        if key not in self._baselines:
            self._baselines[key] = self._lint(project, unit).findings
        return not any(map(finding.same_as, self._baselines[key]))

    def judge(self, project: Project, plant: Plant) -> tuple[Verdict, str]:
        """Also returns the checker's output."""
        original, planted = project.text(plant.file), planted_text(project, plant)
        with project.edited({plant.file: planted}):
            linted = self._lint(project, plant.unit)
        new = [f for f in linted.findings if self._is_new(f, project, plant.unit)]
        reported = any(_reports(f, plant, project.copy_of(plant.file)) for f in new)
        index = original.count("\n", 0, plant.edit.offset)
        before, after = (text.split("\n")[index].strip() for text in (original, planted))
        remark = "" if reported else _remark_on_miss(linted, new)
        return Verdict(reported, remark, before, after), linted.output
