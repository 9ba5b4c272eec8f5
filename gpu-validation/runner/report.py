"""A run as a table for the terminal, and as JUnit XML."""

from __future__ import annotations

import re
import textwrap
from xml.etree import ElementTree

from .behaviour import reports
from .record import FAILED, PASSED, SKIPPED, Record, Result

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def _what_was_seen(result: Result) -> str:
    seen = result.original.seen
    if result.reason or seen is None:
        return result.reason
    return f"{seen.plain}; {reports(seen)}"


def table(record: Record) -> str:
    lines = []
    for result in record.results:
        if result.log:
            lines += [f"{result.declared.id}:", textwrap.indent(result.log.rstrip(), "    "), ""]

    width = max(len(result.declared.id) for result in record.results)
    lines.append(f"{'Program':{width}}  {'Fixed by':11}  {'Result':7}  Seen")
    for result in record.results:
        kind = "(control)" if result.declared.is_control else result.fixed_by or "-"
        seen = _what_was_seen(result)
        lines.append(f"{result.declared.id:{width}}  {kind:11}  {result.status:7}  {seen}")

    counts = ", ".join(f"{record.count(status)} {status}" for status in (PASSED, FAILED, SKIPPED))
    machine = record.machine
    where = f"{machine.gpu}, driver {machine.driver}, CUDA {machine.cuda}" if machine else "no GPU"
    return "\n".join([*lines, "", f"{counts} ({where})"])


def junit(record: Record) -> str:
    suite = ElementTree.Element(
        "testsuite",
        name="gpu-validation",
        tests=str(len(record.results)),
        failures=str(record.count(FAILED)),
        skipped=str(record.count(SKIPPED)),
        errors="0",
    )
    for result in record.results:
        declared = result.declared
        test = ElementTree.SubElement(
            suite, "testcase", classname=declared.check, name=declared.name
        )
        if result.status == FAILED:
            failure = ElementTree.SubElement(test, "failure", message=result.reason)
            failure.text = _NOT_IN_XML.sub("?", result.log)
        elif result.status == SKIPPED:
            ElementTree.SubElement(test, "skipped", message=result.reason)
        else:
            ElementTree.SubElement(test, "system-out").text = _what_was_seen(result)
    ElementTree.indent(suite)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(suite, "unicode") + "\n"
    )
