"""Draws the plants. It asks the project's own compiler, and never the checker."""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from . import PlantingError, omissions, sites
from .project import Project
from .sites import Edit, Place, Site

Item = TypeVar("Item")

_UNITS_TO_TRY = 3
_TIME_LIMIT = 600

# An error at the end of each file stops the compiler before it generates code. In C++ it
# has to come from a template: after any other error, nvcc instantiates none.
_STOPPER_NAME = "planted_stop"
_STOPPER = f"""

#ifdef __cplusplus
template <class T> void stop_when_used() {{ static_assert(sizeof(T) == 0, "{_STOPPER_NAME}"); }}
void stop_here() {{ stop_when_used<int>(); }}
#else
int stop_here = {_STOPPER_NAME};
#endif
"""
_ERROR = re.compile(r"^\S.*?: (?:fatal |catastrophic )?error(?: #[\w-]+)?: (.*)$", re.MULTILINE)
_NEGATIVE_SIZE = re.compile(r"array.*(negative|greater than zero)|narrowing conversion of .-1.")


@dataclass(frozen=True)
class Plant:
    id: str
    project: str
    file: str
    unit: str  # The translation unit to lint: the file, or one that includes it.
    kind: str
    edit: Edit
    places: list[Place]


def _in_turns(streams: Iterable[Iterator[Item]]) -> Iterator[Item]:
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        for item in stream:
            yield item
            waiting.append(stream)
            break


class _Sampler:
    def __init__(self, project: Project, seed: int, wanted: Callable[[str], bool]) -> None:
        self._project = project
        self._seed = seed
        self._wanted = wanted
        self._broken_units: set[str] = set()

    def plants(self, kinds: Sequence[str]) -> Iterator[Plant]:
        project = self._project
        renamed: dict[str, str] = {}
        for file in project.files:
            renamed.update(sites.renamed_functions(project.text(file)))
        mention = re.compile("|".join([*sites.FUNCTIONS, omissions.MENTIONS, *renamed]))
        by_file = {
            file: [*sites.find(text, renamed), *omissions.find(text, renamed)]
            for file in project.files
            if mention.search(text := project.text(file)) and project.units_for(file)
        }
        yield from _in_turns(self._of_kind(kind, by_file) for kind in kinds)

    def _id(self, file: str, site: Site) -> str:
        return f"{self._project.name}/{file}:{site.line}:{site.column}:{site.kind}"

    def _lot(self, name: str) -> bytes:
        # Unlike a shuffle, this keeps the order of the others when a site comes or goes.
        return hashlib.sha256(f"{self._seed} {name}".encode(errors="replace")).digest()

    def _of_kind(self, kind: str, by_file: dict[str, list[Site]]) -> Iterator[Plant]:
        def of_file(file: str) -> Iterator[Plant]:
            named = {self._id(file, site): site for site in by_file[file] if site.kind == kind}
            for id_ in sorted(filter(self._wanted, named), key=self._lot):
                site = named[id_]
                units = self._project.units_for(file)[:_UNITS_TO_TRY]
                if unit := next((u for u in units if self._qualifies(file, site, u)), None):
                    yield Plant(id_, self._project.name, file, unit, kind, site.edit, site.places)

        return _in_turns(map(of_file, sorted(by_file, key=lambda f: self._lot(f"{kind} {f}"))))

    def _qualifies(self, file: str, site: Site, unit: str) -> bool:
        """Whether the unit compiles with the plant, reaches it, and has wide elements there."""
        if unit in self._broken_units:
            return False
        probed = sites.apply(self._project.text(file), [site.edit, *site.probe])
        errors = self._errors(unit, {file: probed})
        if all(map(_NEGATIVE_SIZE.search, errors)):
            return bool(errors)
        if errors := self._errors(unit, {}):
            print(f"{self._project.name}/{unit} does not compile: {errors[0]}", file=sys.stderr)
            self._broken_units.add(unit)
        return False

    def _errors(self, unit: str, texts: dict[str, str]) -> list[str]:
        project = self._project
        command = [*project.command_line(unit), "-o", str(project.scratch / "probe.o")]
        with project.edited({**texts, unit: texts.get(unit, project.text(unit)) + _STOPPER}):
            try:
                output = subprocess.run(
                    command,
                    cwd=project.scratch,
                    env={**os.environ, "LC_ALL": "C"},
                    capture_output=True,
                    timeout=_TIME_LIMIT,
                ).stderr.decode(errors="replace")
            except (OSError, subprocess.TimeoutExpired) as error:
                raise PlantingError(f"cannot compile {unit}: {error}") from error
        # Without even the stopper's error, the compiler gave up before it parsed.
        errors: list[str] = _ERROR.findall(output) or [output.strip()]
        return [error for error in errors if _STOPPER_NAME not in error]


def draw(
    projects: Sequence[Project], seed: int, kinds: Sequence[str], wanted: Callable[[str], bool]
) -> Iterator[Plant]:
    """Projects take turns; within a project the kinds do, and within a kind the files."""
    return _in_turns(_Sampler(project, seed, wanted).plants(kinds) for project in projects)
