"""The plants and their verdicts, as a JSON file and as text."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from . import PlantingError
from .project import Source
from .sample import Plant
from .sites import Edit, Place
from .trial import Verdict

FORMAT = "planted-mistakes"
VERSION = 1


@dataclass(frozen=True)
class Outcome:
    plant: Plant
    verdict: Verdict | None  # None where the plant was only drawn.


@dataclass(frozen=True)
class Results:
    seed: int
    sources: list[Source]
    outcomes: list[Outcome]


def write(results: Results, path: Path) -> None:
    document = {"format": FORMAT, "version": VERSION, **asdict(results)}
    path.write_text(json.dumps(document, indent=1) + "\n")


def _read_outcome(entry: dict[str, Any]) -> Outcome:
    plant, verdict = entry["plant"], entry["verdict"]
    nested = {"edit": Edit(**plant["edit"]), "places": [Place(**p) for p in plant["places"]]}
    return Outcome(Plant(**{**plant, **nested}), Verdict(**verdict) if verdict else None)


def read(path: Path) -> Results:
    try:
        document = json.loads(path.read_text())
        if (document["format"], document["version"]) != (FORMAT, VERSION):
            raise ValueError(f"it is not version {VERSION} of the {FORMAT} format")
        sources = [Source(**entry) for entry in document["sources"]]
        return Results(document["seed"], sources, list(map(_read_outcome, document["outcomes"])))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise PlantingError(f"cannot read {path}: {error!r}") from error


def count_reported(outcomes: Sequence[Outcome]) -> int:
    return sum(outcome.verdict is not None and outcome.verdict.reported for outcome in outcomes)


def _rates(outcomes: Sequence[Outcome], group_of: Callable[[Plant], str]) -> list[str]:
    lines = []
    for name in sorted({group_of(outcome.plant) for outcome in outcomes}):
        group = [outcome for outcome in outcomes if group_of(outcome.plant) == name]
        reported = count_reported(group)
        lines.append(f"{reported:4} of {len(group):4}  {reported / len(group):6.1%}  {name}")
    return [*lines, ""]


def summary(outcomes: Sequence[Outcome]) -> str:
    lines = []
    for outcome in sorted(outcomes, key=lambda outcome: (outcome.plant.kind, outcome.plant.id)):
        if (verdict := outcome.verdict) and not verdict.reported:
            lines.append(f"missed {outcome.plant.id} ({verdict.remark})")
            lines += [f"  - {verdict.original_line}", f"  + {verdict.planted_line}", ""]
    lines += _rates(outcomes, lambda plant: plant.project)
    lines += _rates(outcomes, lambda plant: plant.kind)
    lines += _rates(outcomes, lambda plant: "reported in all")
    return "\n".join(lines).rstrip()
