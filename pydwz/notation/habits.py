"""Chat lines and private codes for results, put into the words that `lines` reads."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pydwz.notation import results
from pydwz.notation.shorthand import LETTERS

_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DAY = r"\d\d?[./]\d\d?[./]?\d{0,4}"
_SENDER = re.compile(
    rf"^(?:\[(?:{_DAY},? )?{_TIME}(?:, {_DAY})?\]|{_DAY},? {_TIME} -) [^:]{{1,40}}: "
)
_REWORDED = tuple(
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r"\bich \(\d{3,4}(?:-\d{1,3})?\) hab(?:e|')?|\((?:t?s[ckvfg]|tus) [^()]{1,40}\)", ""),
        (r"(?<=\d{3})er\b", ""),
        (r"\bgew\.|(?<=\d )gew$|^\W{0,3}(?:i )?beat (?=an? |\d)|✅", " gewonnen "),
        (r"\brem\.|(?<=\d )(?:rem|patt)$|\bremisiert\b|\bhalbe[nr] punkt|🤝", " remis "),
        (r"\bverl\.|(?<=\d )verl$|❌", " verloren "),
    )
)
_RATING = r"\d{3,4}"
_RATINGS = rf"{_RATING}(?:(?:[,;]? |[,;]| und | and ){_RATING})*"
_PLURALS = {"siege": "sieg", "wins": "win", "draws": "draw", "losses": "loss"}
_PLURALS |= {"niederlagen": "niederlage", "remisen": "remis"}
_UNDER_A_RESULT = re.compile(
    rf"({results.any_of((*results.WORDS, *_PLURALS))})(?: gegen:?| against:?|:) ({_RATINGS})\.?"
)
_OPPONENTS = re.compile(rf"(?:(?:gegner|dwz|elo|opponents|ratings):? )?({_RATINGS})")
_RESULTS_LABEL = re.compile(r"(?:ergebnis(?:se)?|punkte|results?):? ")
_LETTER_BEHIND = re.compile(r"(?<=\d{3})\)?[ \t:,;-]{0,3}([a-z])(?=$|[,;]|\s+\d{3})")
_CODE_IN_FRONT = re.compile(rf"([a-z+=-]) ?({_RATING})(?:[,;]? |[,;]|$)")
_PLAIN_RESULT = re.compile(rf"\d{{3}}\W+(?:[10½](?!\d)|{results.any_of(results.WORDS)})")
_SIGNS = {"+": "g", "=": "r", "-": "v"}


def in_usual_words(lines: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its text, and what it means in lower case.

    A code may only be clear from the other lines: W is a win beside L, and White beside S.
    """
    texts = _decoded([_reworded(typed.lower()) for _, typed in lines])
    at = 0
    while at < len(lines):
        paired = _paired(*texts[at : at + 2]) if at + 1 < len(lines) else None
        yield *lines[at], paired or texts[at]
        at += 2 if paired else 1


def _reworded(text: str) -> str:
    text = _SENDER.sub("", text)
    for pattern, usual in _REWORDED:
        text = pattern.sub(usual, text)
    if found := _UNDER_A_RESULT.fullmatch(text := text.strip()):
        letter = LETTERS[results.WORDS[_PLURALS.get(found[1], found[1])]]
        return " ".join(rating + letter for rating in re.findall(_RATING, found[2]))
    return text


def _decoded(texts: list[str]) -> list[str]:
    in_front = [[] if _CODE_IN_FRONT.sub("", t) else _CODE_IN_FRONT.findall(t) for t in texts]
    codes = {code for games in in_front for code, _ in games}
    codes.update(letter for text in texts for letter in _LETTER_BEHIND.findall(text))
    if any(map(_PLAIN_RESULT.search, texts)):
        codes.add("1")
    letters = {code: LETTERS[score] for code, score in results.initials(codes).items()}
    # Dashes alone are a list's bullets.
    if codes <= _SIGNS.keys() and codes != {"-"}:
        letters = _SIGNS
    if not letters:
        return texts
    return [
        " ".join(rating + letters.get(code, code) for code, rating in games)
        or _LETTER_BEHIND.sub(lambda found: f" {letters.get(found[1], found[1])}", text)
        for text, games in zip(texts, in_front, strict=True)
    ]


def _paired(upper: str, lower: str) -> str | None:
    """A line of ratings above a line with as many results."""
    if not (found := _OPPONENTS.fullmatch(upper)):
        return None
    ratings = re.findall(_RATING, found[1])
    scores = re.split(r"[,;]?\s+|;", _RESULTS_LABEL.sub("", lower, count=1))
    if len(ratings) == len(scores) > 1 and all(score in results.OWN for score in scores):
        return "; ".join(map(" ".join, zip(ratings, scores, strict=True)))
    return None
