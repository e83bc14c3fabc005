"""What the headings of a table mean, in German and English."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pydwz.notation.results import match_score

# Headings in lower case, without spaces and punctuation.
_HEADINGS = {
    "number": "nr no tlnnr tnr sno snr startnr stnr startnummer nummer # startno lfdnr tln",
    "rank": "rang rk rg platz pl rank pos position platzierung",
    "board": "brett br bo tisch ti board paar paarung paarnr brettnr begegnung",
    "name": "name teilnehmer teilnehmerin spieler spielerin spielername namevorname player "
    "vornamename nachnamevorname spielerinnen teilnehmerinnen teilnehmername participant "
    "participants",
    "surname": "nachname surname lastname familienname",
    "forename": "vorname forename firstname",
    "opponent": "gegner opponent gegnerin gegnername namegegner",
    "title": "titel tite tit title fidetitel",
    "dwz": "dwz nwz dwzindex",
    "old_dwz": "dwzalt altedwz ro r0 olddwz startdwz",
    "new_dwz": "dwzneu neuedwz aktdwz rn newdwz",
    "index": "index idx",
    "elo": "elo fideelo fideelozahl eloi rtgi eloint fiderating elozahl",
    "rating": "twz rtg rating wertung wertungszahl dwzelo elodwz rtgn elon elonat wz",
    "born": "geburt geburtsjahr jahrgang jg geb gebjahr geburtsdatum born birth birthyear yob "
    "jahrg jgg gebj gebdat gebdatum geboren geburtstag dob",
    "age": "alter age",
    "club": "verein vereinort ort club clubcity vereinsname",
    "team": "mannschaft team",
    "country": "land fed fideland",
    "dsb_id": "pkz id dsbid",
    "fide_id": "fideid fidekenn",
    "club_code": "zps vkz",
    "member_no": "mglnr mitgliedsnummer",
    "evaluated": "letzteauswertung letzteausw",
    "round": "runde rd rde round spieltag",
    "result": "ergebnis erg res result resultat score hinspiel hinrunde hinpartie ausgang "
    "spielergebnis partieergebnis 1partie",
    "winner": "sieger siegerin gewinner winner",
    "return": "rückspiel rückrunde rückpartie rueckspiel returngame 2partie",
    "points": "punkte pkt pkte pte pts points punkt point summe gesamt total",
    "date": "datum date termin gespieltam spieldatum am",
    "colour": "farbe colour color",
    "event": "turnier turniername tournament event",
    "year": "jahr year",
    "games": "par partien spiele games",
    "expected": "we erwartung",
    "factor": "e k",
    "average": "gegn niveau niv",
    "performance": "lstg leistung rp rh perf performance tpr",
    "tie_break": "buchh buchholz bh bhz buch busumm buchsumme soberg sb sobe sonnebornberger "
    "feinwertung wtg tb siege blitz stechen stichkampf tiebreak",
    "board_points": "brettpunkte bp boardpoints",
    "detail": "rangnr at attr scoresheet "
    "bemerkung remark status geschl geschlecht gruppe liga diff",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_SIDES = {
    **dict.fromkeys(("weiss", "white"), "white"),
    **dict.fromkeys(("schwarz", "black"), "black"),
    **dict.fromkeys(("heim", "home"), "home"),
    **dict.fromkeys(("gast", "away", "auswärts"), "away"),
    **dict.fromkeys(("desgegners", "gegners", "gegner", "opponents", "opponent"), "opponent"),
    **dict.fromkeys(("eigene", "eigenes", "meine", "mein", "own", "my"), "own"),
}
_SIDE = "|".join(_SIDES)
_OF_A_SIDE = re.compile(rf"({_SIDE})(.*)|(.+?)({_SIDE})")
_OF_THE_PLAYER = re.compile(r"^(?:spieler|players?)|(?:des)?spielers?$")
_INITIALS = {"w": "white", "s": "black", "b": "black", "a": "own", "1": "own", "2": "opponent"}
_AS_OF = re.compile(r"\baktuelle?\b|\b(?:stand|vom|am)\b.*|\d\d?[./]\d[\d./]*")
_GAME = re.compile(r"(?:r|rd|rde|runde|round|#)?([0-9]{1,3})(?:r|rd|rde|runde|round|a|b)?")
_RATING_CELLS = frozenset(map(str, range(601, 3501)))
_SUM = re.compile(
    r"(?:[σ∑]|summe|gesamt(?:ergebnis)?|total|sum|endstand|endergebnis)(?![\w-])", re.IGNORECASE
)
_AVERAGE = re.compile(
    r"[ø⌀∅]|(?:(?:gegner|dwz-?)?(?:durch)?schnitt|mittelwert|average)(?![\w-])", re.IGNORECASE
)
_TEAM_AVERAGE = re.compile(
    r"(?:[dt]wz\W{0,3})?(?:[ø⌀∅]|(?:durch)?schnitts?|average|avg)\W{0,3}(?:[dt]wz)?", re.IGNORECASE
)
# As likely a team's name as a heading.
_LETTERED_TEAM = re.compile(r"(?:team|mannschaft) \w", re.IGNORECASE)
# The corner of a cross table that has White in its rows and Black in its columns.
BY_COLOUR = re.compile(r"(?:wei(?:ß|ss)|white)\W{1,6}(?:schwarz|black)\W{0,2}", re.IGNORECASE)
RATINGS = ("dwz", "old_dwz", "elo", "rating")
NAMES = ("name", "surname", "opponent")
# Beside two names, "E" is as good as no heading: it is the portal's factor only in its own tables.
UNTOLD = ("", "factor")


class Heading(NamedTuple):
    """`role` is a key of `_HEADINGS`, `game` for a round or an opponent's number, or ''.

    `side` says whose column it is. A side alone, such as "Weiß", has the role `side`.
    """

    role: str = ""
    side: str = ""


def heading(text: str) -> Heading:
    """
    >>> heading("Gegner-DWZ"), heading("3.Rd").role
    (Heading(role='dwz', side='opponent'), 'game')
    """
    if len(text) > 30 or "+" in text or "±" in text or re.search(r"\d ?[:,½-]|½|^-\d", text):
        return Heading()
    word = re.sub(r"[^\w#]|_", "", text.casefold().removesuffix(".0"))
    if word in _ROLES:
        return Heading(_ROLES[word])
    if _GAME.fullmatch(word):
        return Heading("game")
    if found := _OF_A_SIDE.fullmatch(word):
        rest, side = found[2] or found[3], _SIDES[found[1] or found[4]]
        if not rest or rest in _ROLES:
            return Heading(_ROLES[rest] if rest else "side", side)
    if (own := _ROLES.get(_OF_THE_PLAYER.sub("", word))) in RATINGS:
        return Heading(own, "own")
    if re.fullmatch(r"(?:tb|wtg|wertung|bh|buchh)\d", word):
        return Heading("tie_break")
    if word[-1:] in _INITIALS and (stem := _ROLES.get(word[:-1])) in (*RATINGS, "name", "team"):
        return Heading(stem, _INITIALS[word[-1]])
    if word[-1:] in ("w", "s") and (stem := _ROLES.get(word[:-1])) in ("points", "result"):
        return Heading(stem, _INITIALS[word[-1]])
    undated = _AS_OF.sub("", text.casefold())
    if undated != text.casefold() and heading(undated).role in RATINGS:
        return heading(undated)
    return Heading()


def role(text: str) -> str:
    found = heading(text).role
    return "name" if found == "side" else found


def is_header(row: Sequence[str]) -> bool:
    """A player may be called Weiß and a club Gast, so a row with a rating is none."""
    if not _RATING_CELLS.isdisjoint(row):
        return False
    if any(BY_COLOUR.fullmatch(cell) for cell in row[:3]) and len(row) > 1:
        return True
    roles = [found for cell in row if (found := role(cell)) not in ("", "game", "factor")]
    kinds = set(roles)
    if not roles or (row[0].rstrip(".").isdigit() and len(kinds) < 2):
        return False
    if roles == ["team", "team"] and any(map(_LETTERED_TEAM.fullmatch, row)):
        return False
    has_rating = not kinds.isdisjoint(RATINGS)
    has_names = not kinds.isdisjoint(NAMES) or roles.count("team") == 2
    return (
        (has_rating and not kinds.isdisjoint(("result", "points")))
        or ("board" in kinds and (has_rating or "result" in kinds or _has_score(row)))
        or (sum(found in RATINGS for found in roles) == 2 and _has_score(row))
        or ("rank" in kinds and not kinds.isdisjoint(("team", "club")))
        or (has_names and (len(roles) > 1 or ("1" in row and "2" in row)))
        or {"event", "new_dwz"} <= kinds
    )


def _has_score(row: Sequence[str]) -> bool:
    """A match report may have the teams' score for its only other heading."""
    filled = [cell for cell in row if cell not in (":", "-")]
    return any(map(match_score, (*filled, *map(":".join, pairwise(filled)))))


def is_team_average(label: str) -> bool:
    """Whether it heads the average DWZ, in a table whose rows are teams."""
    return heading(label).role in ("dwz", "rating") or bool(_TEAM_AVERAGE.fullmatch(label))


def is_sum(label: str) -> bool:
    return bool(_SUM.match(label))


def is_total(label: str) -> bool:
    """Whether a row that begins like this is a sum or an average."""
    return bool(_SUM.match(label) or _AVERAGE.match(label))
