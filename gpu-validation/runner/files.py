"""The suite's layout, and its versioned JSON files."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

# The suite in the repository, or the bundle that this copy of the runner is in.
HOME = Path(__file__).resolve().parent.parent
SUPPORT = HOME / "support"


class SuiteError(Exception):
    """The suite cannot do its work; the message names the cause and the cure."""


def write_text(path: Path, text: str) -> None:
    """Replaces the file in one step, so that an interruption leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def write_document(path: Path, kind: str, version: int, body: dict[str, Any]) -> None:
    document = {"format": kind, "version": version, **body}
    write_text(path, json.dumps(document, indent=1) + "\n")


def read_document(path: Path, kind: str, newest: int) -> dict[str, Any]:
    try:
        document = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise SuiteError(f"cannot read {path}: {error}") from error
    if not isinstance(document, dict) or document.get("format") != kind:
        raise SuiteError(f"{path} is not a {kind} file")
    if document.get("version") not in range(1, newest + 1):
        raise SuiteError(
            f"{path} has format version {document.get('version')}, and this runner "
            f"reads up to {newest}; use the runner that wrote it"
        )
    return document
