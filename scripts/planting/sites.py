"""Finds, by reading the text alone, the places where a mistake could be planted."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from .tokens import Token, Tokens, lex

SIZE, WIDTH, HOST_READ, SYMBOL = "size", "width", "host-read", "symbol"
CHECK_OF_KIND = {
    SIZE: "cuda-missing-sizeof",
    WIDTH: "cuda-width-in-elements",
    HOST_READ: "cuda-host-deref",
    SYMBOL: "cuda-invalid-symbol",
}

# For each function, the kinds of mistake that it offers and the argument that each concerns.
_LAUNCH = "<<<"
FUNCTIONS: dict[str, dict[str, int]] = {
    _LAUNCH: {SIZE: 2},
    "cudaMalloc": {SIZE: 1, HOST_READ: 0},
    "cudaMallocAsync": {SIZE: 1, HOST_READ: 0},
    "cudaMallocFromPoolAsync": {SIZE: 1, HOST_READ: 0},
    "cudaMallocManaged": {SIZE: 1},
    "cudaMallocHost": {SIZE: 1},
    "cudaHostAlloc": {SIZE: 1},
    "cudaHostRegister": {SIZE: 1},
    "cudaMallocPitch": {WIDTH: 2, HOST_READ: 0},
    "make_cudaExtent": {WIDTH: 0},
    "cudaGetSymbolAddress": {SYMBOL: 1},
    "cudaGetSymbolSize": {SYMBOL: 1},
    **{
        name + suffix: kinds
        for suffix in ("", "Async")
        for name, kinds in {
            "cudaMemcpy": {SIZE: 2},
            "cudaMemcpyPeer": {SIZE: 4},
            "cudaMemset": {SIZE: 2},
            "cudaMemcpy2D": {WIDTH: 4},
            "cudaMemcpy2DToArray": {WIDTH: 5},
            "cudaMemcpy2DFromArray": {WIDTH: 5},
            "cudaMemset2D": {WIDTH: 3},
            "cudaMemcpyToSymbol": {SIZE: 2, SYMBOL: 0},
            "cudaMemcpyFromSymbol": {SIZE: 2, SYMBOL: 1},
        }.items()
    },
}

_CONTROL_WORDS = {"if", "else", "for", "while", "do", "switch", "return"}


@dataclass(frozen=True)
class Edit:
    offset: int
    old: str
    new: str


@dataclass(frozen=True)
class Place:
    """A warning of this check on these lines, or with a note there, reports the plant."""

    check: str
    first_line: int
    last_line: int

    @classmethod
    def anywhere(cls, check: str) -> Place:
        """In any line of any file."""
        return cls(check, 1, sys.maxsize)

    @property
    def is_anywhere(self) -> bool:
        return self == self.anywhere(self.check)


@dataclass(frozen=True)
class Site:
    kind: str
    line: int
    column: int
    edit: Edit  # Keeps every line's number.
    places: list[Place]
    # Applied with the edit, these make the compiler complain of a negative array size
    # only if it compiles the site and the elements are wider than a byte.
    probe: list[Edit]


@dataclass(frozen=True)
class _Factor:
    first: Token
    last: Token  # With the '*' that joins it.
    size: str  # "sizeof(T)"


def apply(text: str, edits: list[Edit]) -> str:
    # At one offset, a replacement goes first, so that an insertion lands before it.
    for edit in sorted(edits, key=lambda edit: (edit.offset, len(edit.old)), reverse=True):
        text = text[: edit.offset] + edit.new + text[edit.offset + len(edit.old) :]
    return text


def renamed_functions(text: str) -> dict[str, str]:
    """Finds macros such as `#define gpuMalloc cudaMalloc`."""
    pairs = re.findall(r"^\s*#\s*define[ \t]+(\w+)[ \t]+(\w+)\s*$", text, re.MULTILINE)
    return {alias: name for alias, name in pairs if name in FUNCTIONS or "cudaFree" in name}


def _sizeof_factor(tokens: Tokens, span: range) -> _Factor | None:
    # A quotient may be a count or a rounding: without the factor it need not be wrong.
    if {"/", "%"} & set(tokens.words(span)):
        return None
    for index in span:
        if tokens.word(index) != "sizeof" or index + 1 not in tokens.partner:
            continue
        inner = [bracket for bracket in tokens.brackets_around(index) if bracket in span]
        if any(tokens.word(b) != "(" or tokens.word(b - 1).isidentifier() for b in inner):
            continue  # In a subscript, or an argument of some other function.
        close = tokens.partner[index + 1]
        size = " ".join(tokens.words(range(index, close + 1)))
        if tokens.word(index - 1) == "*":
            return _Factor(tokens.all[index - 1], tokens.all[close], size)
        if tokens.word(close + 1) == "*":
            return _Factor(tokens.all[index], tokens.all[close + 1], size)
    return None


def _probe(size: str) -> str:
    return f"(void)sizeof(char[{size} > 1 ? -1 : 1])"


class _Finder:
    def __init__(self, text: str) -> None:
        self._text = text
        self._code, self._macros = lex(text)

    def sites(self, renamed: Mapping[str, str]) -> Iterator[Site]:
        code = self._code
        for index, token in enumerate(code.all):
            bracket = index if token.text == _LAUNCH else index + 1
            kinds = FUNCTIONS.get(renamed.get(token.text, token.text))
            if not kinds or code.word(bracket) not in ("(", _LAUNCH) or self._on_device(index):
                continue
            arguments = code.arguments(bracket)
            for kind, position in kinds.items():
                if position >= len(arguments) or not arguments[position]:
                    continue
                end = code.all[code.partner[bracket]].end
                call = Place(CHECK_OF_KIND[kind], self._line(token.begin), self._line(end))
                if kind == HOST_READ:
                    site = self._host_read(index, arguments[position])
                elif kind == SYMBOL:
                    site = self._address_of_symbol(call, arguments[position])
                else:
                    site = self._dropped_sizeof(kind, call, arguments[position])
                if site:
                    yield site

    def _line(self, offset: int) -> int:
        return self._text.count("\n", 0, offset) + 1

    def _site(self, kind: str, edit: Edit, probe: list[Edit], *places: Place) -> Site:
        line = self._line(edit.offset)
        column = edit.offset - self._text.rfind("\n", 0, edit.offset)
        return Site(
            kind, line, column, edit, [Place(CHECK_OF_KIND[kind], line, line), *places], probe
        )

    def _probe_before(self, argument: range, size: str) -> list[Edit]:
        first, last = self._code.all[argument[0]], self._code.all[argument[-1]]
        return [Edit(first.begin, "", f"({_probe(size)}, "), Edit(last.end, "", ")")]

    def _on_device(self, index: int) -> bool:
        code = self._code
        return any(
            {"__global__", "__device__"} & set(code.words(range(code.statement_start(b), b)))
            for b in code.brackets_around(index)
        )

    def _dropped_sizeof(self, kind: str, call: Place, argument: range) -> Site | None:
        factor = _sizeof_factor(self._code, argument)
        if "sizeof" not in self._code.words(argument):
            factor = next(filter(None, map(self._factor_carried_by, argument)), None)
        if factor is None:
            return None
        old = self._text[factor.first.begin : factor.last.end]
        edit = Edit(factor.first.begin, old, "".join(re.findall(r"\\?\r?\n", old)))
        return self._site(kind, edit, self._probe_before(argument, factor.size), call)

    def _factor_carried_by(self, use: int) -> _Factor | None:
        code, name = self._code, self._code.word(use)
        if not name.isidentifier() or code.word(use - 1) in (".", "->", "::"):
            return None
        # Where a count is derived from the variable, the program stays consistent without it.
        if re.search(rf"\b{name}\s*\)?\s*(/[^/*]|>> *\d)", self._text):
            return None
        if len(self._macros.get(name, [])) == 1:
            (body,) = self._macros[name]
            factor = _sizeof_factor(body, range(len(body.all)))
        else:
            value = self._assigned_value(use)
            factor = _sizeof_factor(code, value) if value else None
        # The definition must be compiled whenever the use is.
        if factor and code.all[use].branch[: len(factor.first.branch)] == factor.first.branch:
            return factor
        return None

    def _assigned_value(self, use: int) -> range | None:
        """The last value given to the variable, unless something else may have changed it."""
        code, name = self._code, self._code.word(use)
        scopes = {None, *code.brackets_around(use)}
        for index in reversed(range(use)):
            if code.word(index) != name or code.word(index - 1) in (".", "->", "::"):
                continue
            before, after = code.word(index - 1), code.word(index + 1)
            if after == "=" and code.enclosing[index] in scopes:
                ends = (i for i in range(index, use) if code.word(i) in (";", ","))
                end = next((i for i in ends if code.enclosing[i] == code.enclosing[index]), None)
                return range(index + 2, end) if end else None
            if after in ("=", "+=", "-=", "*=", "/=") or before == "&" or before.isidentifier():
                return None
        return None

    def _address_of_symbol(self, call: Place, argument: range) -> Site | None:
        if not all(word.isidentifier() or word == "::" for word in self._code.words(argument)):
            return None
        first = self._code.all[argument[0]]
        edit = Edit(first.begin, first.text, f"&{first.text}")
        return self._site(SYMBOL, edit, self._probe_before(argument, "2"), call)

    def _host_read(self, call: int, argument: range) -> Site | None:
        code = self._code
        ampersand = next((index for index in argument if code.word(index) == "&"), None)
        if ampersand is None:
            return None
        bracket = code.enclosing[ampersand]
        stop = code.partner.get(bracket, 0) if bracket and bracket in argument else argument.stop
        operand = range(ampersand + 1, stop)
        if not operand or {"++", "--"} & set(code.words(operand)):
            return None

        # The read goes after the statement, which therefore has to run unconditionally.
        outermost = call + 1
        for bracket in code.brackets_around(call):
            if code.word(bracket) != "(":
                break
            outermost = bracket
        end = code.partner.get(outermost, len(code.all)) + 1
        start = code.statement_start(call)
        if code.word(end) != ";" or (_CONTROL_WORDS | {"?"}) & set(code.words(range(start, call))):
            return None

        pointer = "".join(code.words(operand))
        element = f"{pointer}[0]" if pointer[0] != "*" else f"({pointer})[0]"
        read = f"; {{ __typeof__({element}) planted = {element}; (void)planted; }}"
        semicolon = code.all[end]
        probe = Edit(semicolon.end, "", f" {_probe(f'sizeof({element})')};")
        return self._site(HOST_READ, Edit(semicolon.begin, ";", read), [probe])


def find(text: str, renamed: Mapping[str, str]) -> list[Site]:
    """A variable that sizes several calls is one site, which any of them may report."""
    sites: dict[Edit, Site] = {}
    for site in _Finder(text).sites(renamed):
        known = sites.setdefault(site.edit, site)
        more = [place for place in site.places if place not in known.places]
        sites[site.edit] = replace(known, places=known.places + more)
    return list(sites.values())
