"""Just enough lexing of C and C++ to find calls, arguments and statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""(?P<skip>//(?:\\\r?\n|[^\n])*|/\*.*?\*/|\\\r?\n|[^\S\n]+)
      | R"(?P<delimiter>\w*)\(.*?\)(?P=delimiter)"
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | \d[\w.']* | \w+
      | <<< | >>> | -> | :: | \+\+ | -- | && | [-+*/=!<>]= | .""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<<<": ">>>"}


@dataclass(frozen=True)
class Token:
    text: str
    begin: int
    end: int
    branch: tuple[int, ...]  # The #if branches around it, each by its offset.


class Tokens:
    """A run of tokens. Past either end there are empty words."""

    def __init__(self, tokens: list[Token]) -> None:
        self.all = tokens
        self.partner: dict[int, int] = {}
        self.enclosing: list[int | None] = []  # The innermost open bracket.
        opened: list[int] = []
        for index, token in enumerate(tokens):
            if opened and token.text == _CLOSERS[tokens[opened[-1]].text]:
                self.partner[index] = opened.pop()
                self.partner[self.partner[index]] = index
            self.enclosing.append(opened[-1] if opened else None)
            if token.text in _CLOSERS and self.word(index - 1) != "operator":
                opened.append(index)

    def word(self, index: int) -> str:
        return self.all[index].text if 0 <= index < len(self.all) else ""

    def words(self, span: range) -> list[str]:
        return [self.all[index].text for index in span]

    def brackets_around(self, index: int) -> Iterator[int]:
        """From the innermost outwards."""
        bracket = self.enclosing[index]
        while bracket is not None:
            yield bracket
            bracket = self.enclosing[bracket]

    def arguments(self, bracket: int) -> list[range]:
        if bracket not in self.partner:
            return []
        inside = range(bracket + 1, self.partner[bracket])
        commas = [i for i in inside if self.word(i) == "," and self.enclosing[i] == bracket]
        return [range(a + 1, b) for a, b in zip([bracket, *commas], [*commas, inside.stop])]

    def statement_start(self, index: int) -> int:
        while self.word(index - 1) not in ("", ";", "{", "}"):
            index -= 1
        return index


def lex(text: str) -> tuple[Tokens, dict[str, list[Tokens]]]:
    """Returns the code outside directives, and the bodies of each object-like macro."""
    code: list[Token] = []
    macros: dict[str, list[Tokens]] = {}
    branch: tuple[int, ...] = ()
    line: list[Token] = []
    for match in _TOKEN.finditer(text + "\n"):
        if match["skip"]:
            continue
        if match[0] != "\n":
            line.append(Token(match[0], match.start(), match.end(), branch))
            continue
        if line and line[0].text != "#":
            code += line
        elif len(line) > 1:
            directive = line[1].text
            if directive.startswith("el") or directive == "endif":
                branch = branch[:-1]
            if directive.startswith(("if", "el")):
                branch += (line[0].begin,)
            if directive == "define" and len(line) > 3 and line[2].end != line[3].begin:
                macros.setdefault(line[2].text, []).append(Tokens(line[3:]))
        line = []
    return Tokens(code), macros
