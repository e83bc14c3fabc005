"""Tables that have only spaces between their cells: printed in columns, or with the tabs lost."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, groupby

from pydwz.formats.reading import MAX_COLUMNS
from pydwz.formats.tables import table
from pydwz.formats.tables.players import Row
from pydwz.formats.tables.table import FaultyHeader, Line
from pydwz.notation.cells import is_rating, whole
from pydwz.notation.headings import (
    NAMES,
    RATINGS,
    UNTOLD,
    heading,
    is_header,
    is_team_average,
    is_total,
    role,
)
from pydwz.notation.results import is_result
from pydwz.notation.values import DATE, shortened
from pydwz.text import InputError, Text, refusal

_MAX_LINE = 4000
_HEADING = re.compile(
    r"\d+\. (?:Rd|Runde)\b\.?|(?:Rd\.?|Runde) \d+\b|DWZ (?:alt|neu|\+/-|±)|Letzte Ausw\S*"
    r"|(?:Meine|Eigene) (?:DWZ|Elo)|[Ø⌀∅] DWZ|DWZ [Ø⌀∅]|\S+",
    re.IGNORECASE,
)
_MATCH_REPORT = re.compile(r"(Brett|Br\.) (.{1,60}) (DWZ) (.{1,60}) (DWZ) (Ergebnis|Erg\.)")
_WORD = re.compile(r"\d{3,4} +- +\d{1,3}(?!\S)|\S+")
_RESULT = re.compile(r"(?<!\S)([10½+-]K?) ?([-:]) ?([10½+-]K?)(?!\S)")
_NUMBER = re.compile(r"\(?(?:\d+[.,]?\d*½?|½)?\)?")
_TITLE = re.compile(r"W?[GIFC]M|A[GIFC]M")
# A title, or a place in the line-up, often has no heading.
_BEFORE_A_NAME = re.compile(rf"{_TITLE.pattern}|\d\d?")
_CLUB = re.compile(
    r"T?S[CKGVF]r?\.?|T[uU]S|Vf[BLR]|FC|TV|Schach(?:freunde|[ck]lub|verein)|[vV]ereinslos"
)
_UNNUMBERED = re.compile(
    r"\d[wsb]/?[10½] |\*\*|\d{3} (?:[10½]|0[.,]5)(?: [01][.,]\d+)?$|\d{3} [10½] ?[-:] ?[10½](?!\S)"
)
_FOUNDED = range(1830, 2031)
_LONE_RESULT = re.compile(r"(?:[wsb-] ?)?[10½]K?")
_ROUND = re.compile(
    r"(?-i:[BHU])|\d+(?:[wsb/]\S*|[+-])|[+-][10½]?|--|\*+|spielfrei|[-+=WDLGRVSNXF][wsb]?\d+[wsb]?",
    re.IGNORECASE,
)
_NAMES_AN_OPPONENT = re.compile(r"\d[wsbWSB]/?[10½=+-]| [-+=][wsbWSB]?[2-9]| [LDVN]\d+(?!\S)")
_CROSS = re.compile(r"[10½=+-]{1,2}|0[.,]5|\*+|[xX]+")
_FITS = {
    "title": _TITLE,
    "country": re.compile(r"[A-Z]{3}"),
    "born": re.compile(r"(?:\d\d\.\d\d\.)?(?:19|20)\d\d"),
    "age": re.compile(r"\d\d?"),
    "points": re.compile(r"\(?(?:\d{1,3}(?:[.,]\d+)?½?|½)?\)?"),
    "result": re.compile(r"[10½+-]K?(?:[-:][10½+-]K?)?|[01][.,][05]"),
    "date": re.compile(r"\d+[./-]\d+[./-]\d*"),
    **dict.fromkeys(("number", "rank", "board", "round", "index"), re.compile(r"-?\d{1,5}\.?")),
    **dict.fromkeys(("dsb_id", "fide_id"), re.compile(r"(?:NU)?\d{5,}")),
}
_TEXTS = (*NAMES, "forename", "club", "team")
_SAVE_PAGE = Text("speichere die Seite und öffne die Datei", "save the page and open the file")
_USE_PROGRESS = Text("nimm die Fortschrittstabelle", "use the progress table (Fortschrittstabelle)")


def rows(source: list[Line]) -> list[Line]:
    """Entries that stand below a header are split; other lines stay whole. [] if there is none."""
    source = [row for row in _unwrapped(source) if row[0].strip(" -=_+") or len(row[0]) < 3]
    lines = [row[0].expandtabs()[:_MAX_LINE] for row in source]
    starts = [at for at, line in enumerate(lines) if _is_heading(line)]
    if not starts:
        return []
    found = [source[at].holding([lines[at].strip()]) for at in range(starts[0])]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        top, below = source[start], lines[start + 1 : stop]
        is_entry = list(map(_is_entry, below))
        entries = list(compress(below, is_entry))
        try:
            header, split = _split(lines[start], entries, below)
            found.append(top.holding(header))
        except InputError as error:
            if len(starts) == 1:
                raise
            found.append(
                faulty := FaultyHeader(_HEADING.findall(lines[start]), top.number, top.part)
            )
            faulty.fault, split = error, [entry.split(maxsplit=1) for entry in entries]
        cells = iter(split)
        for row, line, is_split in zip(source[start + 1 : stop], below, is_entry, strict=True):
            found.append(row.holding(next(cells) if is_split else [line.strip()]))
    for row, read in zip(source, found, strict=True):
        read.is_heading = row.is_heading
    return found


def _split(top: str, entries: list[str], below: list[str]) -> tuple[Row, list[Row]]:
    """The header, and the cells of the entries among the lines below it."""
    if report := _MATCH_REPORT.fullmatch(" ".join(top.split())):
        roles = ["Brett", "Name", "DWZ", "Name", "DWZ", "Ergebnis"]
        return list(report.groups()), _by_content(roles, entries)
    header = [top[slice(*span)] for span in _headings(top)]
    # A card's results may stand on lines of their own, where its reader finds them.
    is_apart = role(header[-1]) == "result" and any(
        _LONE_RESULT.fullmatch(line.strip()) for line in below
    )
    inline = header[:-1] if is_apart else header
    return header, _by_position(top, entries) or _by_content(inline, entries)


def _unwrapped(source: list[Line]) -> Iterator[Line]:
    """A printed page breaks a long name after its comma."""
    rows = iter(source)
    for row in rows:
        text = row[0].rstrip()
        if text.endswith(",") and text.lstrip()[0].isdigit() and len(text) < 100:
            row = row.holding([f"{text} {next(rows, Line()).text.strip()}"])
        yield row


def _headings(line: str) -> list[tuple[int, int]]:
    """In "Weiß DWZ Weiß Schwarz", the second "Weiß" says whose DWZ it is."""
    spans: list[tuple[int, int]] = []
    seen: list[str] = []
    for found in _HEADING.finditer(line):
        if heading(found[0]).side and found[0] in seen and role(seen[-1]) in RATINGS:
            spans[-1] = spans[-1][0], found.end()
        else:
            spans.append(found.span())
        seen.append(found[0])
    return spans


def _is_heading(line: str) -> bool:
    if _is_entry(line):
        return False
    words = _HEADING.findall(line)
    # A sentence may hold a few words that could be headings.
    roles = _roles(words)
    is_terse = 5 * sum(map(bool, roles)) >= 2 * len(words)
    is_report = bool(_MATCH_REPORT.fullmatch(" ".join(words)))
    has_columns = any(found in (*NAMES, *RATINGS) for found in roles)
    return len(words) < MAX_COLUMNS and has_columns and (is_terse or is_report) and is_header(words)


def _roles(header: Row) -> list[str]:
    """In a league's table, the teams' average stands where a rating does."""
    roles = list(map(role, header))
    if "team" not in roles or not set(roles).isdisjoint(NAMES):
        return roles
    return ["dwz" if is_team_average(t) else found for t, found in zip(header, roles, strict=True)]


def _is_entry(line: str) -> bool:
    words = line.split(maxsplit=3)
    if len(words) < 3 or words[1].lower() in ("runde", "spieltag") or is_total(words[0]):
        return False
    if line.lstrip()[0].isdigit():
        return not DATE.match(line.lstrip()) or Line([line]).tells_of_a_game()
    # Tied players have no rank of their own.
    return line.rstrip()[-1] in "0123456789½" and (
        line.startswith("  ") or bool(_UNNUMBERED.search(line))
    )


def _by_position(header: str, lines: list[str]) -> list[Row] | None:
    """Cut at the gaps that all lines share, if that gives each heading a column of its own."""
    if not any("  " in line.strip() for line in lines):
        return None
    headings = _headings(header)
    used = {at for line in lines for at, sign in enumerate(line) if sign != " "}
    used.update(at for start, stop in headings for at in range(start, stop))
    mask = "".join("x" if at in used else " " for at in range(max(used) + 1))
    spans: list[tuple[int, int]] = []
    for start, stop in (found.span() for found in re.finditer("x+", mask)):
        inside = [span for span in headings if start <= span[0] < stop]
        if len(inside) > 1:
            return None
        if inside:
            spans.append((start, stop))
        elif spans and mask[start - 2] == "x":
            spans[-1] = spans[-1][0], stop
    return [[line[start:stop].strip() for start, stop in spans] for line in lines]


def _by_content(header: Row, lines: list[str]) -> list[Row]:
    roles = ["dash" if t == "-" else found for t, found in zip(header, _roles(header), strict=True)]
    is_swiss = any(map(_NAMES_AN_OPPONENT.search, lines))
    is_of_pairs = sum(found in NAMES for found in roles) == 2
    if is_of_pairs and "result" not in roles and roles[-1] in UNTOLD:
        roles[-1] = "result" if any(map(_RESULT.search, lines)) else roles[-1]
    runs = [(found, len(list(run))) for found, run in groupby(roles, _rating_or_role)]
    if is_of_pairs or "result" in roles:
        lines = [_RESULT.sub(r"\1\2\3", line) for line in lines]
    found = [_sorted_into(runs, line, _ROUND if is_swiss else _CROSS) for line in lines]
    for at in _founding_years(found, list(map(_rating_or_role, roles))):
        raise unclear(lines[at])
    return found


def _founding_years(found: list[Row], roles: list[str]) -> Iterator[int]:
    """The rows whose rating may be the year in an unrated player's club, as in "Turm 1924".

    A club that stands beside another rating in another row has no such year.
    """
    names = [at for at, name in enumerate(roles) if name in NAMES]
    if len(names) != 1 or "club" not in roles or "rating" not in roles:
        return
    name, club, rating = names[0], roles.index("club"), roles.index("rating")

    def club_of(row: Row) -> str:
        return row[club] or row[name].rpartition(" ")[2]

    beside = defaultdict(set)
    for row in found:
        beside[club_of(row)].add(row[rating])
    for at, row in enumerate(found):
        is_year = whole(row[rating]) in _FOUNDED and len(beside[club_of(row)]) == 1
        in_name = len(row[name].split()) > 2 and not _CLUB.match(row[club])
        if is_year and (club == rating - 1 or in_name):
            yield at


def _rating_or_role(found: str) -> str:
    return "rating" if found in RATINGS else found


def _sorted_into(runs: list[tuple[str, int]], line: str, game: re.Pattern[str]) -> Row:
    """Hand a line's words to the columns in turn, each taking those that look like its kind."""
    words = _WORD.findall(line)[::-1]
    row: Row = []
    for at, (found, width) in enumerate(runs):
        later = [name for name, _ in runs[at + 1 :]]
        taken: Row = []
        if found in _TEXTS:
            if words and found in NAMES and _BEFORE_A_NAME.fullmatch(words[-1]):
                words.pop()
            while words and not _ends_text(words[-1], found, later, game):
                taken.append(words.pop())
            taken = [" ".join(taken)]
            if not taken[0] and found in NAMES and "result" not in later:
                raise unclear(line)
        elif found != "rating" or not _is_own_result(words, later):
            while words and len(taken) < width and _fits(words[-1], found, later, game):
                taken.append(words.pop())
        # With a blank among several columns of one kind, nothing tells which one it is.
        if found == "rating" and 0 < len(taken) < width:
            raise unclear(line)
        if found == "game" and game is _CROSS and len(taken) < width:
            raise unclear(line, _USE_PROGRESS)
        if found == "result" and not taken and words:
            raise unclear(line)
        row += taken + [""] * (width - len(taken))
    roles = [found for found, width in runs for _ in range(width)]
    has_spare_result = bool(words) and roles[-2:] == ["points", "result"]
    has_spare_game = any(is_result(word) or _NAMES_AN_OPPONENT.search(f" {word}") for word in words)
    ratings = [cell for cell, found in zip(row, roles, strict=True) if found == "rating"]
    has_spare_rating = "" in ratings and "result" in roles and any(map(table.is_rating, words))
    if (
        has_spare_result
        or has_spare_game
        or has_spare_rating
        or _has_merged_names(row, roles)
        or _may_be_a_year(row, roles)
    ):
        raise unclear(line)
    return row


def _may_be_a_year(row: Row, roles: list[str]) -> bool:
    """Whether a lone number such as 1961 could be the rating as well as the year of birth."""
    if "rating" not in roles or "born" not in roles:
        return False
    first, last = sorted((roles.index("rating"), roles.index("born")))
    filled = list(filter(None, row[first : last + 1]))
    return len(filled) == 1 and bool(_FITS["born"].fullmatch(filled[0]))


def _has_merged_names(row: Row, roles: list[str]) -> bool:
    """Where the first player has no rating, nothing stands between the two names."""
    names = [cell for cell, found in zip(row, roles, strict=True) if found in NAMES]
    if len(names) != 2 or names[1] or "result" not in roles:
        return False
    is_played = re.fullmatch("[10½][-:][10½]", row[roles.index("result")])
    return bool(is_played or re.search(r", ?\S+ [^,]+,", names[0]))


def _is_own_result(words: list[str], later: list[str]) -> bool:
    """After a blank rating, 0 or - is the result, unless a result or a club follows it."""
    following = "".join(words[-2:-1])
    if words[-1:] not in (["0"], ["-"]):
        return False
    if later[:2] == ["club", "game"]:
        return bool(_CROSS.fullmatch(following))
    return later[:1] == ["result"] and not _FITS["result"].fullmatch(following)


def _fits(word: str, found: str, later: list[str], game: re.Pattern[str]) -> bool:
    if found == "rating":
        # A lone 0 or - may as well be the first result.
        may_be_result = len(word) < 3 and later[:1] == ["game"] and game is _CROSS
        return is_rating(word.replace(" ", "")) and not may_be_result
    if found == "game":
        return bool(game.fullmatch(word))
    if found == "dash":
        return word == "-"
    if pattern := _FITS.get(found):
        return bool(pattern.fullmatch(word))
    # Under an unknown heading: an attribute such as w, or a tie-break after the games.
    if {"game", "result", "rating"}.isdisjoint(later):
        return bool(_NUMBER.fullmatch(word))
    return len(word) == 1 and word.isalpha()


def _ends_text(word: str, found: str, later: list[str], game: re.Pattern[str]) -> bool:
    if _TITLE.fullmatch(word) or ("country" in later[:2] and _FITS["country"].fullmatch(word)):
        return found in NAMES or later[0:1] == ["country"]
    if found in NAMES and "club" in later and _CLUB.fullmatch(word):
        return True
    if found in NAMES:
        return not word[0].isalpha() or bool("game" in later and word[1:] and game.fullmatch(word))
    # A club's name may hold a year or a team's number, so only the next column's kind ends it.
    return bool(later) and later[0] not in _TEXTS and _fits(word, later[0], later[1:], game)


def unclear(line: str, way_out: Text = _SAVE_PAGE) -> InputError:
    return refusal(
        f"In der Zeile „{shortened(line)}“ lassen sich die Spalten nicht zuordnen: Beim "
        "Kopieren gingen leere Zellen verloren. Kopiere die Tabelle direkt von der Webseite, "
        f"oder {way_out.de}.",
        f'The columns of the row "{shortened(line)}" cannot be told apart: empty cells were '
        "lost in copying. Copy the table straight from the web page, "
        f"or {way_out.en}.",
    )
