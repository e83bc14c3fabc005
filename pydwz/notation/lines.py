"""One player's games as he would write them down: with names, rounds, or in short sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from pydwz.calculator import OwnGame
from pydwz.model import RESULTS, Player, Score
from pydwz.notation import results, titles
from pydwz.notation.account import Answers, Reason, SetAside, ask, line
from pydwz.notation.habits import in_usual_words
from pydwz.notation.headings import is_total
from pydwz.notation.shorthand import LETTERS, Scale, read_shorthand
from pydwz.notation.values import DATE, shortened
from pydwz.text import InputError, Text

Unread = list[tuple[SetAside, InputError]]

_LONGEST_SENTENCE = 300
_NUMBERING = re.compile(r"\s*(\d\d?)\s+(?=\D|\d{3})")
_LABELS = re.compile(
    r"\b(?:runde|round|rd|r|partie|game|brett|board)\.? ?\d\d?\b(?![.,]\d):?"
    r"|\b\d\d?\. ?(?:runde|partie|brett)\b:?|^\s*(?:[1-9]\d?[.):]|[•*])\s+|^- (?=[^\W\d]|\d{3})"
)
_UNRATED = re.compile(r"\b(?:ohne|keine) (?:dwz|elo|wertung\w*)|\bunrated\b|\brestp\w*\.?")
_RATING = re.compile(r"(?<![\w.,/])(?:\d{3,4}(?:-[1-9]\d{0,2})?(?:/\d{3,4})?|ohne)(?![\w/])")
_NAME = re.compile(r"[^\d½]*?[^\W\d_]{3}[^\d½]*?(?<![^\W\d_])(?=\d{3}|ohne\b)")
_RESULT_WORD = re.compile(rf"\b(?:{results.any_of(results.WORDS)})\b")
# Words that may turn a result round, or into a wish.
_TURNS = re.compile(
    r"\b(?:nicht|kein\w*|fast|beinahe|hätte|not|almost|er|sie|he|she|mich|me|hat|has|für|wäre|würde|wenn"
    r"|falls|if|hoffe\w*|hope\w*|morgen|tomorrow|brauche|need|muss|vielleicht|gestanden"
    r"|angeboten|abgelehnt|verpasst|verschenkt|missed|offered)\b"
)
_OWN_RATING = re.compile(r"\b(?:meine?|eigene|my|own|alte|neue) (?:dwz|elo|rating)|leistung")
_AFTER_A_VERB = re.compile(r"\w (?:gegen|vs|against|an?|the|(?:ei)?nen)\b(?!\. )|\w vs\.")
_LONE_RESULT = re.compile(rf"\s*(?:[wsb] ?)?(?:{results.any_of(results.OWN)}|k)\s*")


@dataclass(frozen=True)
class Paste:
    """`owner` and `end` are given if the text names them, as the portal's score sheet does.

    Lines that could not be read are among `set_aside`, with the reason `UNREAD`.
    """

    games: tuple[OwnGame, ...]
    set_aside: tuple[SetAside, ...] = ()
    owner: Player | None = None
    end: date | None = None


def own_side_first(answers: Answers, example: str, has_colours: bool = False) -> str:
    """Whose score stands first in a result such as 1-0: `own`, `opponent` or `white`."""
    choices = {"own": Text("Mein Ergebnis steht vorn", "My result stands first")}
    if has_colours:
        choices["white"] = Text("Das von Weiß steht vorn", "White's stands first")
    else:
        choices["opponent"] = Text("Das des Gegners steht vorn", "The opponent's stands first")
    de, en = (
        ("", "")
        if has_colours
        else (
            " Steht Weiß vorn, schreib dein Ergebnis: 1, ½ oder 0.",
            " If it is White's, write your own result: 1, ½ or 0.",
        )
    )
    text = Text(
        f"„{example}“ sagt nicht, welche Seite deine ist. Wessen Ergebnis steht vorn?{de}",
        f'"{example}" does not say which side was yours. Whose result stands first?{en}',
    )
    return ask(answers, "result-first", text, choices)


def read_lines(text: str, scale: Scale, answers: Answers) -> tuple[Paste, Unread]:
    """The games in `plain` text, the lines that hold none, and those that cannot be read."""
    lines = list(_joined(text))
    numbers = [found[1] for _, typed in lines if (found := _NUMBERING.match(typed))]
    # Results in front of the ratings look like numbering, but repeat or include a 0.
    is_numbered = len(set(numbers)) == len(numbers) > 1 and "0" not in numbers
    read: list[str] = []
    aside: list[SetAside] = []
    unread: Unread = []
    wordy: Unread = []
    for number, typed, lower in in_usual_words(lines):
        if is_numbered and (found := _NUMBERING.match(lower)):
            lower = lower[found.end() :]
        lower = _UNRATED.sub("ohne", _LABELS.sub(" ", DATE.sub(" ", lower))).strip()
        # Alone, 0 is an unrated opponent. Below another line it would be that line's result.
        error = _fault(f"{lower} 0 0" if lower in ("0", "-") else lower, scale)
        if error is None and lower:
            read.append(re.sub(r"^\W*?[0-](?![\d.])", "o ", lower))
            continue
        reason = _reason(lower, is_first=not read)
        if not reason and (rewritten := _rewritten(lower, scale, answers)):
            read.append(rewritten)
            continue
        entry = SetAside(line(number), shortened(typed), reason or Reason.UNREAD)
        if reason:
            aside.append(entry)
        if error:
            unreadable = SetAside(entry.place, entry.text, Reason.UNREAD)
            (wordy if reason else unread).append((unreadable, error))
    if not read and not unread and wordy:
        return Paste(()), wordy
    return Paste(tuple(read_shorthand("\n".join(read), scale)), tuple(aside)), unread


def _joined(text: str) -> Iterator[tuple[int, str]]:
    """The lines with their numbers. A result on a line of its own joins the rating above it."""
    above: tuple[int, str] | None = None
    for number, typed in enumerate(text.split("\n"), 1):
        if not typed.strip(' \t;,"'):
            continue
        if above and _LONE_RESULT.fullmatch(typed.lower()) and above[1][-3:].isdigit():
            above = above[0], f"{above[1]} {typed.strip()}"
            continue
        if above:
            yield above
        above = number, typed.strip()
    if above:
        yield above


def _fault(text: str, scale: Scale) -> InputError | None:
    try:
        read_shorthand(text, scale)
    except InputError as error:
        return error
    return None


def _reason(text: str, is_first: bool) -> Reason | None:
    """Why a line is no game, if that is plain."""
    if is_total(text):
        return Reason.TOTAL
    if re.search("spielfrei|freilos|\\bbye\\b", text) and not re.search(r"\d{3}", text):
        return Reason.BYE
    if _RESULT_WORD.search(text) or results.IN_TEXT.search(text):
        return None
    rest = text
    if titles.names_an_event(text) or _OWN_RATING.search(text):
        rest = re.sub(r"^\d+\.|\b\d{3,4}(?:[/-]\d+)?\b", "", text, count=2)
    elif is_first:
        rest = re.sub(r"(?<=[^\W\d_] )20[23]\d(?:/\d+)?$", "", text)
    return None if re.search(r"[\d½]|\bohne\b|\s[-+=grv]$", rest) else Reason.TITLE


def _rewritten(text: str, scale: Scale, answers: Answers) -> str | None:
    """The line as shorthand, if it has one reading."""
    if _TURNS.search(text) or _OWN_RATING.search(text):
        return None
    if (name := _NAME.match(text[:_LONGEST_SENTENCE])) and not _RESULT_WORD.search(name[0]):
        rest = text[name.end() :]
        if not _fault(rest, scale) and not results.says_forfeit(name[0].replace("k.", "")):
            # In "gewonen gegen 1750" the misspelt result must not pass for a name.
            is_open = read_shorthand(rest, scale)[0].score is None
            return None if is_open and _AFTER_A_VERB.search(name[0]) else rest
    if len(text) > _LONGEST_SENTENCE or titles.names_an_event(text):
        return None
    is_one = len(_RATING.findall(text)) == 1
    clauses = [text] if is_one else re.split(r"[;,.] | und | and ", text)
    games = [_sentence(clause, answers) for clause in clauses]
    shorthand = "; ".join(filter(None, games))
    return shorthand if all(games) and not _fault(shorthand, scale) else None


def _sentence(text: str, answers: Answers) -> str | None:
    """One rating and one result, in any order, among words."""
    if len(ratings := _RATING.findall(text)) != 1:
        return None
    rest = _RATING.sub(" ", text)
    pairs = results.IN_TEXT.findall(rest)
    rest = results.IN_TEXT.sub(" ", rest)
    figures = re.findall(r"[\d½][\d.,/]*(?<![.,])", rest)
    scores = {results.WORDS[word] for word in _RESULT_WORD.findall(rest)}
    if len(pairs) + len(figures) > 1 or (figures and not results.score(figures[0])):
        return None
    if figures and not scores and not re.search(rf"{ratings[0]}\W* [\d½](?<!- [\d½])", text):
        return None
    scores |= {results.SCORES[figure] for figure in figures}
    if re.search("kampflos|forfeit|\\bkl\\b", rest):
        return f"{ratings[0]} k"
    if pairs and not scores:
        first, second = RESULTS[results.result(pairs[0]) or ""]
        if first.played and first is not Score.DRAW:
            colours = {results.COLOURS.get(word) for word in re.findall(r"\w+", rest)} - {None}
            order = own_side_first(answers, pairs[0], has_colours=len(colours) == 1)
            if order == "opponent" or (order == "white" and "black" in colours):
                first = second
        scores = {first}
    return f"{ratings[0]} {LETTERS[scores.pop()]}" if len(scores) == 1 else None
