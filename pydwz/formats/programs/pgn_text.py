"""A PGN file cut into games. Of the moves, only the squares and the closing result are of use.

Games are cut at their tags first, so that a comment left open costs no later game.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

_TAG = re.compile(r'\[[ \t]{0,9}(\w{1,40})[ \t]{0,9}["„“”]([^\n]{0,300}?)["“”][ \t]{0,9}\]')
_COMMENT = re.compile(r"\{[^{}]*\}|(?:;|^%)[^\n]*", re.MULTILINE)
_SQUARE = re.compile(r"[a-h][1-8]")
_TWO_MOVES = re.compile(r"[a-h][1-8](?![-x:]?[a-h][1-8])[^ \n.]{0,9}[ \n.](?s:.{0,200}?)[a-h][1-8]")
_RESULT = re.compile(r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)(?!\S)")
_BROKEN_TAG = re.compile(r'^[ \t]*(?:\[[ \t]*[A-Z]\w*[ \t"]|\w+ "[^\n]{0,300}"\]).*', re.MULTILINE)


@dataclass
class GameText:
    """`tags` are by their names in lower case, and `line` is where they begin."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    movetext: str = ""

    @cached_property
    def _parts(self) -> tuple[str, str, str]:
        bare = _COMMENT.sub(" ", self.movetext)
        # An open comment may hold anything, and what follows it may be the game's end.
        ends = list(_RESULT.finditer(bare))[-1:] if "{" in bare else [_RESULT.search(bare)]
        for end in filter(None, ends):
            if bare.count("(", 0, end.start()) <= bare.count(")", 0, end.start()):
                return bare[: end.start()], end[0], bare[end.end() :]
        return bare, "", ""

    @property
    def has_moves(self) -> bool:
        """Whether both sides have moved, without which a game is not rated."""
        return bool(_TWO_MOVES.search(self._parts[0]))

    @property
    def squares(self) -> str:
        """The same in every language's letters for the pieces."""
        return "".join(_SQUARE.findall(self._parts[0].partition("(")[0]))

    @property
    def closing_result(self) -> str:
        return self._parts[1]

    @property
    def afterword(self) -> str:
        return self._parts[2].strip()

    @property
    def afterword_has_moves(self) -> bool:
        return bool(_SQUARE.search(self._parts[2]))

    @property
    def broken_tag(self) -> str:
        found = '"' in self.movetext and _BROKEN_TAG.search(" ".join(self._parts))
        return found[0].strip() if found else ""


def games(text: str) -> Iterator[GameText]:
    """The first has no tags: it is what stands before the first game."""
    game, begun, line, counted = GameText(1), 0, 1, 0
    for start, end, tags in _tag_sections(text):
        if "white" not in tags and "black" not in tags:
            before = text[max(begun, start - 2000) : start]
            if before.rfind("{") > before.rfind("}"):
                continue
        game.movetext = text[begun:start]
        yield game
        line += text.count("\n", counted, start)
        game, begun, counted = GameText(line, tags), end, start
    game.movetext = text[begun:]
    yield game


def _tag_sections(text: str) -> Iterator[tuple[int, int, dict[str, str]]]:
    tags: dict[str, str] = {}
    start = end = 0
    for tag in _TAG.finditer(text):
        name, value = tag[1].lower(), tag[2].strip()
        if "\\" in value:
            value = re.sub(r'\\(["\\])', r"\1", value)
        is_next_game = name in tags and "white" in tags and "black" in tags and "result" in tags
        is_next_game = is_next_game and name in ("event", "white")
        if tags and (
            is_next_game or tags.get(name, value) != value or text[end : tag.start()].strip()
        ):
            yield start, end, tags
            tags = {}
        if not tags:
            start = tag.start()
        tags[name], end = value, tag.end()
    if tags:
        yield start, end, tags
