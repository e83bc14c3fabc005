"""The tags of a PGN file. The moves only show whether a game was played."""

from __future__ import annotations

import re

from pgn_read.core.movetext_parser import PGNMoveText

from pydwz.formats.reading import Reading, check_games, check_players, within
from pydwz.model import ROUNDS, Game, Player, Tournament
from pydwz.notation import cells, names, results
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

_MOVE = re.compile(r"[A-Za-h].*[1-8]|O-O")
_NOT_PLAYED = re.compile(r"unplayed|(?<!time )forfeit|default|kampflos", re.IGNORECASE)


def read(text: str) -> Reading:
    check_games(text.count("[White "))
    # On a long run of blanks the library takes cubic time.
    text = re.sub(r"\s{2,}", lambda blanks: "\n" if "\n" in blanks[0] else " ", text)
    found = [
        (
            {tag.lower(): _unescaped(value) for tag, value in game.pgn_tags.items()},
            any(map(_MOVE.match, game.pgn_text)),
        )
        for game in PGNMoveText().read_games(text)
        if game.pgn_tags
    ]
    has_moves = any(moved for _, moved in found)
    has_dwz = any("whitedwz" in tags or "blackdwz" in tags for tags, _ in found)
    players: dict[str, Player] = {}
    games = []
    for number, (tags, moved) in enumerate(found, 1):
        try:
            white, black = (_enrol(tags, colour, has_dwz, players) for colour in ("white", "black"))
            if white is None and black is None:
                continue
            result = results.result(tags.get("result", "*"))
            round_ = cells.whole(tags.get("round", "").partition(".")[0]) or 0
            is_empty = (has_moves and not moved) or _NOT_PLAYED.search(tags.get("termination", ""))
            unplayed = bool(is_empty) and result in ("1:0", "½:½", "0:1", "0:0")
            games.append(Game(white, black, result, round_ if round_ in ROUNDS else None, unplayed))
        except InputError as error:
            pair = shortened(f"{tags.get('white', '?')} – {tags.get('black', '?')}")
            raise within(f"#{number} {pair}", error) from None
    events = list(dict.fromkeys(tags.get("event", "").strip("?") for tags, _ in found))
    days = [day for tags, _ in found if (day := cells.day(tags.get("date", "")))]
    problems = []
    if len(events) > 1:
        shown = ", ".join(map(shortened, events[:3]))
        problems.append(
            Text(
                f"Die Partien tragen {len(events)} Turniernamen ({shown}) "
                "und werden als ein Turnier gewertet.",
                f"The games name {len(events)} events ({shown}) and are rated as one.",
            )
        )
    name = events[0] if events else ""
    event = Tournament(tuple(players.values()), tuple(games), max(days, default=None), name)
    return Reading(event, tuple(problems))


def _unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value).strip()


def _enrol(
    tags: dict[str, str], colour: str, has_dwz: bool, players: dict[str, Player]
) -> str | None:
    """The id of the player with this colour, who joins `players` if new. The first rating holds."""
    if colour not in tags:
        raise refusal(f"Das Tag {colour.title()} fehlt.", f"The {colour.title()} tag is missing.")
    name = names.person(tags[colour])
    if names.is_bye(name.strip("?")):
        return None
    key, fide_id = names.name_key(name), cells.identifier(tags.get(f"{colour}fideid", ""))
    if key in players and fide_id and players[key].fide_id not in ("", fide_id):
        key += fide_id
    known = players.get(key) or Player(str(len(players) + 1), name)
    dwz, index = cells.rating_and_index(tags.get(f"{colour}dwz", ""))
    players[key] = Player(
        id=known.id,
        name=known.name,
        dwz=known.dwz or dwz,
        index=known.index or index,
        elo=known.elo or cells.rating(tags.get(f"{colour}elo", "")),
        team=known.team or tags.get(f"{colour}team", ""),
        fide_id=known.fide_id or fide_id,
        dwz_unknown=not has_dwz,
    )
    check_players(len(players))
    return known.id
