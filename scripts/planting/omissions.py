"""Finds the places where a guard, a barrier, a free or a fill could be left out or cut short.

Unlike the plants of `sites`, these need not be faults: a guard or a barrier may be redundant.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from .sites import Edit, Place, Site
from .tokens import Tokens, lex

_OVERRUN = ("cuda-kernel-out-of-bounds", "cuda-buffer-overflow")
_UNSET = ("cuda-uninitialized-read",)
CHECKS_OF_KIND = {
    "guard": _OVERRUN,
    "guard-off-by-one": _OVERRUN,
    "shared-array": _OVERRUN,
    "allocation": _OVERRUN,
    "barrier": ("cuda-data-race", "cuda-divergent-barrier", *_UNSET),
    "free": ("cuda-memory-leak",),
    "upload": _UNSET,
    "memset": _UNSET,
}
MENTIONS = "__global__|cudaFree"

_DELETED = {
    "__syncthreads": "barrier",
    "cudaFree": "free",
    "cudaFreeHost": "free",
    "cudaMemcpy": "upload",
    "cudaMemcpyAsync": "upload",
    "cudaMemset": "memset",
    "cudaMemsetAsync": "memset",
}
_PROBE = "sizeof(char[sizeof(int) > 1 ? -1 : 1])"

# The kind, the tokens that are replaced, and what stands there instead.
_Change = tuple[str, range, str]


def _in_kernel(code: Tokens, index: int) -> bool:
    return any(
        "__global__" in code.words(range(code.statement_start(bracket), bracket))
        for bracket in code.brackets_around(index)
    )


def _is_thread_index(code: Tokens, use: int) -> bool:
    """Whether the name was last given a value that is made of the block's index."""
    for index in reversed(range(use)):
        if code.word(index) == code.word(use) and code.word(index + 1) == "=":
            end = next(i for i in range(index, len(code.all)) if code.word(i) in (";", ","))
            return "blockIdx" in code.words(range(index, end))
    return False


def _guards(code: Tokens, index: int) -> Iterator[_Change]:
    """`if (i < n)` and `if (i >= n)`."""
    operator = code.word(index + 3)
    if operator not in ("<", ">=") or code.word(index + 5) != ")":
        return
    if _in_kernel(code, index) and _is_thread_index(code, index + 2):
        yield "guard", range(index + 2, index + 5), "true" if operator == "<" else "false"
        yield "guard-off-by-one", range(index + 3, index + 4), "<=" if operator == "<" else ">"


def _shared_array(code: Tokens, index: int) -> Iterator[_Change]:
    bracket = next((i for i in range(index, len(code.all)) if code.word(i) in ("[", ";")), index)
    close = code.partner.get(bracket, bracket + 1)
    if close > bracket + 1:
        size = range(bracket + 1, close)
        yield "shared-array", size, f"({' '.join(code.words(size))}) - 1"


def _changes(code: Tokens, renamed: Mapping[str, str]) -> Iterator[_Change]:
    for index, token in enumerate(code.all):
        name = renamed.get(token.text, token.text)
        if name == "__shared__":
            yield from _shared_array(code, index)
        if code.word(index + 1) != "(" or index + 1 not in code.partner:
            continue
        call = range(index, code.partner[index + 1] + 1)
        kind = _DELETED.get(name)
        if name == "if":
            yield from _guards(code, index)
        elif name == "cudaMalloc" and len(arguments := code.arguments(index + 1)) == 2:
            yield "allocation", arguments[1], f"({' '.join(code.words(arguments[1]))}) - 4"
        elif kind == "barrier":
            yield kind, call, "(void)0"
        elif kind and (kind != "upload" or any("HostToDevice" in w for w in code.words(call))):
            yield kind, call, "cudaSuccess"


def _probe(kind: str, edit: Edit) -> list[Edit]:
    end = edit.offset + len(edit.old)
    if kind == "guard-off-by-one":
        return [Edit(end, "", f" {_PROBE} +")]
    if kind == "shared-array":
        return [Edit(end, "", f" + {_PROBE}")]
    return [Edit(edit.offset, "", f"((void){_PROBE}, "), Edit(end, "", ")")]


def find(text: str, renamed: Mapping[str, str]) -> Iterator[Site]:
    code, _ = lex(text)
    for kind, span, new in _changes(code, renamed):
        begin = code.all[span[0]].begin
        old = text[begin : code.all[span[-1]].end]
        edit = Edit(begin, old, new + "".join(re.findall(r"\r?\n", old)))
        # What is left out shows somewhere else.
        places = [Place.anywhere(check) for check in CHECKS_OF_KIND[kind]]
        line, column = text.count("\n", 0, begin) + 1, begin - text.rfind("\n", 0, begin)
        yield Site(kind, line, column, edit, places, _probe(kind, edit))
