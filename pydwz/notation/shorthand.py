"""The shorthand for one player's games: `2344g 2238r ov 1500k 1800`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pydwz.calculator import OwnGame
from pydwz.model import DWZ, ELO, Score
from pydwz.notation.results import FORFEIT, OWN, any_of, signs_are_forfeits
from pydwz.notation.values import read_rating, shortened
from pydwz.text import InputError, Text

Scale = Literal["dwz", "elo"]

LETTERS = {
    Score.WIN: "g",
    Score.DRAW: "r",
    Score.LOSS: "v",
    Score.FORFEIT_WIN: "k",
    Score.FORFEIT_LOSS: "k",
    None: "",
}


def _spellings(score: Score) -> str:
    # Between commas, ",5" would take the comma that parts two games.
    return any_of(word for word, meant in OWN.items() if meant is score and word != ",5")


_HALF = r"(?:½|1/2|0?[.,]50?)"
_SPELLINGS = {
    Score.WIN: _spellings(Score.WIN),
    Score.DRAW: rf"{_HALF}(?:[:-]{_HALF})?|{_spellings(Score.DRAW)}",
    Score.LOSS: _spellings(Score.LOSS),
    Score.FORFEIT_WIN: rf"[-+10] ?k|\+:-|-:[-+]|{FORFEIT}",
}
_COLOUR = r"[wsb] ?(?=[01½])(?!\d\d)"
_RATING = r"(?:\d\.\d{3}|\d{3,})(?:\.00?(?!\d))?"
# An index is below 500, which tells it from a loss followed by the next opponent.
_INDEX = r"(?P<index> *- *(?:[1-4]\d\d|[1-9]\d?)(?![\d:]|/2(?!\d)|\.\d{3}))"
_TOKEN = re.compile(
    rf"(?P<opponent>(?:(?P<first>{_RATING}){_INDEX}?|ohne|o(?![a-z]{{2}}|\d\d)|\?)"
    rf"(?:/(?P<second>{_RATING}|o))?|/(?P<only>{_RATING}))"
    r"|(?P<pair>[01] ?[:-] ?[01](?!\d))|"
    + "|".join(
        rf"(?P<{score.name}>(?:{_SPELLINGS[score]})(?![a-np-z])(?<!\d(?=\d)))"
        for score in (Score.FORFEIT_WIN, Score.DRAW, Score.WIN, Score.LOSS)
    )
    + rf"|(?P<gap>[\s,;:|\"'()]+|{_COLOUR}|\.(?!\d))|(?P<other>[^\s,;|]+)"
)


def _error(de: str, en: str) -> InputError:
    return InputError(Text(de, en), "games")


def _opponent(token: re.Match[str], scale: Scale) -> OwnGame:
    def rating(text: str | None, what: Text) -> int | None:
        return read_rating(text or "", "games", what)[0]

    if token["second"] or token["only"]:
        return OwnGame(rating(token["first"], DWZ), rating(token["second"] or token["only"], ELO))
    if token[0] == "?":
        return OwnGame(unpaired=True)
    if scale == "elo":
        return OwnGame(elo=rating(token["first"], ELO))
    return OwnGame(rating(token["first"], DWZ))


def _refuse(token: re.Match[str]) -> InputError:
    word = shortened(token[0])
    if token["pair"]:
        return _error(
            f"„{word}“ sagt nicht, welche Seite deine ist. Schreib dein Ergebnis: 1, ½ oder 0.",
            f'"{word}" does not say which side was yours. Write your own result: 1, ½ or 0.',
        )
    if token["other"]:
        return _error(
            f"„{word}“ ist weder eine Wertungszahl noch ein Ergebnis. Beispiel: 1750g 1620r 1800v",
            f'"{word}" is neither a rating nor a result. Example: 1750g 1620r 1800v',
        )
    return _error(
        f"Vor dem Ergebnis „{word}“ fehlt der Gegner. Für einen ohne DWZ steht o: og, or, ov.",
        f'The result "{word}" has no opponent before it. For an unrated one write o: og, or, ov.',
    )


def _check_not_index_or_result(token: re.Match[str]) -> None:
    if re.fullmatch(r" *- *1", token["index"] or ""):
        raise _error(
            f"„{token[0]}“ kann ein Index oder ein Sieg sein. Schreib {token['first']}g für den "
            f"Sieg oder {token['first']} für eine offene Partie.",
            f'"{token[0]}" may be an index or a win. Write {token["first"]}g for the win, or '
            f"{token['first']} for a pending game.",
        )


def read_shorthand(text: str, scale: Scale) -> list[OwnGame]:
    """Games from lower-case, `plain` text. A single rating is on `scale`; a pair is DWZ/Elo."""
    tokens = [token for token in _TOKEN.finditer(text) if not token["gap"]]
    games: list[OwnGame] = []
    results: list[str] = []
    lone_signs: list[int] = []
    previous_end = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        result_follows = following is not None and following.lastgroup in Score.__members__
        waiting = bool(games) and games[-1].score is None
        if token["opponent"]:
            games.append(_opponent(token, scale))
            if not result_follows:
                _check_not_index_or_result(token)
        elif waiting and token.lastgroup in Score.__members__:
            games[-1] = replace(games[-1], score=Score[str(token.lastgroup)], unpaired=False)
            results.append(token[0])
            if token[0] in "+-" and not text[token.start() - 1].isalnum():
                lone_signs.append(len(games) - 1)
        elif token[0] in ("0", "-") and (result_follows or len(tokens) == 1):
            if games and not set(",;\n") & set(text[previous_end : token.start()]):
                raise _refuse(token)
            games.append(OwnGame())
        else:
            raise _refuse(token)
        previous_end = token.end()
    if signs_are_forfeits(results):
        for number in lone_signs:
            games[number] = replace(games[number], score=Score.FORFEIT_WIN)
    return games


def write_shorthand(games: Iterable[OwnGame], scale: Scale = "dwz") -> str:
    """The form used in links.

    >>> write_shorthand(read_shorthand("1750 1; 1620-12 0,5; o 0; 1500 +; 1800/1850", "dwz"))
    '1750g,1620r,ov,1500k,1800/1850'
    """

    def opponent(game: OwnGame) -> str:
        if game.unpaired:
            return "?"
        single, other = (game.elo, game.dwz) if scale == "elo" else (game.dwz, game.elo)
        return f"{game.dwz or 'o'}/{game.elo or 'o'}" if other else str(single or "o")

    return ",".join(opponent(game) + LETTERS[game.score] for game in games)
