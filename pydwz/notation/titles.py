"""What the lines above a table say: the event's name, a round, a leg, dates."""

from __future__ import annotations

import re
from datetime import date

from pydwz.notation import cells
from pydwz.notation.values import DATE

LONGEST = 120
_ROUND = re.compile(
    r"\b([0-9]{1,3})\. ?(?:Runde|Spieltag|Round|Rd\b)"
    r"|\b(?:Runde|Spieltag|Round|Rd\.):? ?([0-9]{1,3})\b(?![.:]\d)",
    re.IGNORECASE,
)
_SO_FAR = re.compile(r"\b(?:nach|after|bis)(?: der| dem)? $", re.IGNORECASE)
_TWO_ROUNDS = re.compile(
    r"(?<![\w./])\d\d?\.? ?(?:und|&|\+|/|(?<=\.)-) ?\d\d?\. ?(?:Runde|Spieltag)"
    r"|(?:Runde|Spieltag) \d\d?(?: und | ?[&+] ?|-)\d\d?(?![\d.])",
    re.IGNORECASE,
)
_LEG = re.compile(
    r"\b(hin|rück|rueck)(?:runden?|spiele?|kampf)|\b(first|second|return) leg\b"
    r"|\b([1-9])\. ?Durchgang|\b(?:Durchgang|Leg) ([1-9])\b",
    re.IGNORECASE,
)
_EVENT = re.compile(
    r"meisterschaft|turnier|\bopen\b|pokal|\bcup\b|liga\b|klasse\b|blitz|schnellschach|rapid"
    r"|championship|tournament|league|memorial|\b(?:vm|dem)\b ?\d",
    re.IGNORECASE,
)
_GROUP = re.compile(r"(?:gruppe|group|staffel) \w{1,4}|\w-(?:gruppe|turnier)", re.IGNORECASE)
_STAGE = re.compile(
    r"final|platz|place|stich|stechen|nachhol|runde|spiel|tie-?break|^(?:[avh]?f|[qs]f|hin|rück)\b"
    r"|^(?:summe|gesamt|total)",
    re.IGNORECASE,
)
_ABOUT_THE_TABLE = re.compile(
    r"\([^()]*\b(?:nach|sortiert|by)\b[^()]*\)|\b(?:seite|page) \d+(?: ?(?:von|of|/) ?\d+)?"
    r"|\b\d\d?:\d\d(?: uhr)?|\b\d+ (?:runden|rounds)\b"
    r"|\b(?:inoffizielle|final|starting|nach d w z)\b"
    r"|\b(?:mannschafts-)?\w*(?:liste|tabelle|auswertung|paarungen|ergebnisse?|aufstellungen"
    r"|übersicht|spielplan|spieltermine)(?: zum| per)?\b"
    r"|\b(?:end|zwischen)?stand\b"
    r"|\b(?:cross ?)?table\b|\b(?:rank(?:ing)?|standings|pairings|results|teilnehmer|lists?)\b"
    r"|\b(?:spielbericht|spielerinformation|player info)\b",
    re.IGNORECASE,
)
_FILLERS = {"der", "die", "des", "dem", "nach", "vom", "am", "um", "bis", "im", "in", "und"}
_FILLERS |= {
    "on",
    "at",
    "of",
    "after",
    "from",
    "to",
    "the",
    "schweizer-system",
    "rundenturnier",
    "",
}
_LINKS = _FILLERS | {"von", "zu", "zum", "zur", "an", "den", "das", "für", "gegen", "bei", "and"}
_LINKS |= {"kampflos", "verlegt", "verschoben", "offen"}
_OF_SENTENCES = frozenset(
    re.findall(
        r"\w+",
        "ich wir ihr euch uns es hier ist sind war waren hat haben wird werden wurde wurden gab "
        "gibt gewinnt gewann liebe hallo we you here is are was were has have",
    )
)
_NOT_PLAYED_THEN = re.compile(
    r"stand\b|updat|aktualis|erstellt|export|gedruckt|created|printed|generated|as of|geändert"
    r"|(?:dwz|mitglieder)[- ]?liste",
    re.IGNORECASE,
)
_STAGE_HEADING = re.compile(
    r"(?:\w*finale?s?|(?:semi|quarter)-finals?|spiel um platz \d+|stechen|stichk[aä]mpfe?"
    r"|nachhol\w+|\w+te[r]? (?:runde|spieltag)|(?:schluss|end|zwischen)runde)\b",
    re.IGNORECASE,
)
_TIME = re.compile(
    r"\b(?:(?:am|vom|on) )?(?:(?:(?:Mon|Diens|Donners|Frei|Sams|Sonn)tag|Mittwoch|Sonnabend"
    r"|(?:Mo|Di|Mi|Do|Fr|Sa|So)\.?),? (?:den )?)?(?=\0)"
    r"|\b(?:(?:um|ab|at) )?\d\d?(?:(?:[:.]\d\d)? ?Uhr|:[0-5][05]\b)"
)
_FIRST_DAYS = re.compile(r"(?<![\d.])(\d\d?)\.(?:(\d\d?)\.)? ?(?:-|bis) ?$")


def round_in(line: str) -> int | None:
    """The one round that a line announces, which "Nach der 5. Runde" does not."""
    found = _ROUND.search(line) if len(line) <= LONGEST else None
    if not found or _SO_FAR.search(line[: found.start()]) or _TWO_ROUNDS.search(line):
        return None
    return int(found[1] or found[2]) or None


def leg_in(line: str) -> int | None:
    legs = _LEG.findall(line) if len(line) <= LONGEST else []
    if len(legs) != 1 or re.search(r"hin- ?(?:und|u\.|/)|stand\b|\bnach\b", line, re.IGNORECASE):
        return None
    leg = "".join(legs[0]).lower()
    return int(leg) if leg.isdigit() else 1 if leg in ("hin", "first") else 2


def names_an_event(line: str) -> bool:
    return bool(_EVENT.search(line))


def names_a_group(line: str) -> bool:
    return bool(_GROUP.fullmatch(line))


def names_a_stage(cell: str) -> bool:
    """Whether this may stand for a round's number, as in a cup."""
    return bool(_STAGE.search(cell))


def heads_a_stage(line: str) -> bool:
    """Whether the games below are those of a cup's stage or made up, and of no numbered round."""
    return bool(_STAGE_HEADING.match(line)) and not _ABOUT_THE_TABLE.search(line)


def is_prose(line: str) -> bool:
    return bool(re.match(r"(?:Bemerkung|Hinweis|Kommentar)\w*:", line)) or _is_a_sentence(
        line.split()
    )


def without_time(line: str) -> str:
    """With a NUL in the place of each round, leg, date and hour."""
    for pattern in (DATE, _TIME, _ROUND, _LEG):
        line = pattern.sub("\0", line)
    return line


def without_group(name: str) -> str:
    """`Open, Gruppe A` becomes `Open`."""
    event, _, last = name.rpartition(", ")
    return event if names_a_group(last) else name


def name_in(line: str) -> str:
    """What is left of a title without the words for the table, the round and the dates.

    >>> name_in("Kreuztabelle der Stadtmeisterschaft 2026"), name_in("Stand nach der 5. Runde")
    ('Stadtmeisterschaft 2026', '')
    """
    if (
        len(line) > LONGEST
        or (line.count(" ") > 5 and line.rstrip("_*").endswith((".", ":")))
        or line.endswith(("!", "?"))
        or line.startswith(("```", "sep=", "Hinweis "))
        or _STAGE_HEADING.fullmatch(line)
    ):
        return ""
    if re.search(r" - .* (?:\(?[\d,.½]+ ?: ?|\([\d,.½]+ ?- ?)[\d,.½]+\)?$", line):
        return ""
    rest = re.sub(r"(?<![\d.])\d\d?\.(?:\d\d?\.)? ?(?:-|bis) ?(?=\d\d?\.)", "", line)
    rest = _ABOUT_THE_TABLE.sub(" ", without_time(_TWO_ROUNDS.sub(" ", rest)).replace("\0", " "))
    words = rest.split()
    if _is_a_sentence(words):
        # "Unser Pokal 2026 ist entschieden" is still not the championship.
        words = [word for word in words if names_an_event(word) or re.search(r"\d\d", word)]
        return " ".join(words).strip(",.:") if any(map(names_an_event, words)) else ""
    for end in (0, -1) if rest != line else ():
        while words and words[end].strip(",.:;/-()|").lower() in _FILLERS:
            words.pop(end)
    name = " ".join(words).strip(",:;-#*= ")
    return name[:100] if any(map(str.isalpha, name)) else ""


def _is_a_sentence(words: list[str]) -> bool:
    """A German title has capitals for all but its small words, unless it plainly names an event."""
    bare = [word.strip(",.:;") for word in words]
    if len(bare) < 3:
        return False
    if not _OF_SENTENCES.isdisjoint(map(str.lower, bare)):
        return True
    has_small = any(word[2:].isalpha() and word.islower() and word not in _LINKS for word in bare)
    return has_small and not names_an_event(" ".join(words))


def dates_in(line: str) -> tuple[date | None, date | None]:
    """The first and the last day of play. The day on which a page was written is neither.

    >>> [str(day) for day in dates_in("Open, 2.-4.10.2026")]
    ['2026-10-02', '2026-10-04']
    """
    if len(line) > LONGEST or _NOT_PLAYED_THEN.search(line):
        return None, None
    found = list(DATE.finditer(line))
    days = [day for match in found if (day := cells.day(match[0]))]
    if len(days) != 1:
        return (min(days), max(days)) if days else (None, None)
    day, before = days[0], line[: found[0].start()]
    if first := _FIRST_DAYS.search(before):
        month = int(first[2] or day.month)
        return cells.day(f"{first[1]}.{month}.{day.year - (month > day.month)}"), day
    if re.search(r"\b(?:ab|beginn|start|seit|from)\b", before, re.IGNORECASE):
        return day, None
    return (None if re.search(r"\b(?:bis|ende|until)\b", before, re.IGNORECASE) else day), day
