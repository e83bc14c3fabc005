"""PGN: a reading for each event that the tags name. The moves show whether a game was played."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from pydwz.formats import pace
from pydwz.formats.matches import with_matches
from pydwz.formats.programs import pgn_text
from pydwz.formats.programs.pgn_text import GameText
from pydwz.formats.reading import MAX_FILES, Reading, check_count, check_games, within
from pydwz.formats.roster import UNNUMBERED, Passage, Roster
from pydwz.model import BOARDS, ROUNDS, Game, Player, Tournament
from pydwz.notation import cells, names, results
from pydwz.notation.account import Answers, Reason, SetAside, line
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

_NOT_PLAYED = re.compile(r"unplayed|(?<!time )forfeit|default|kampflos", re.IGNORECASE)
_SIDE_TAGS = ("", "dwz", "elo", "fideid", "team")


def read(text: str, answers: Answers) -> list[Reading]:
    check_games(text.count("[White "))
    preface, *found = pgn_text.games(text)
    check_games(len(found))
    for game in (preface, *found):
        if broken := game.broken_tag:
            number = text.count("\n", 0, max(text.find(broken), 0)) + 1
            raise refusal(
                f'Zeile {number}: „{shortened(broken)}“ ist kein Tag wie [White "Name"].',
                f'Line {number}: "{shortened(broken)}" is not a tag such as [White "Name"].',
            )
    events: dict[str, _Event] = {}
    for game in found:
        name = _event_name(game.tags)
        if name.casefold() not in events:
            events[name.casefold()] = _Event(name, answers)
            check_count(len(events), MAX_FILES, "Turniere", "events")
        events[name.casefold()].texts.append(game)
    if events and preface.movetext.strip():
        next(iter(events.values())).put_aside(1, preface.movetext, bool(preface.squares))
    return [event.read() for event in events.values()]


def _event_name(tags: dict[str, str]) -> str:
    """League software and broadcasts put the pairing there: `Liga: Ulm - Aalen`."""
    name = tags.get("event", "").strip("? ")
    surname = tags.get("white", "").partition(",")[0]
    if " - " in name and (tags.get("whiteteam") or (surname and surname in name)):
        return name.rpartition(":")[0]
    return name


class _Event:
    def __init__(self, name: str, answers: Answers) -> None:
        self.name = name
        self.texts: list[GameText] = []
        self.roster = Roster(answers)
        self.described: dict[tuple[object, ...], Player | None] = {}
        self.games: list[Game] = []
        self.told: dict[tuple[object, ...], list[tuple[GameText, Game]]] = defaultdict(list)
        self.problems: list[Text] = []
        self.set_aside: list[SetAside] = []

    def read(self) -> Reading:
        has_moves = any(text.has_moves for text in self.texts)
        for text in self.texts:
            try:
                self._add(text, has_moves)
            except InputError as error:
                raise within(_place(text), error) from None
            if text.afterword:
                self.put_aside(text.line, text.afterword, text.afterword_has_moves)
        controls = Counter(text.tags.get("timecontrol", "").strip("?- ") for text in self.texts)
        paces = {control: pace.of(control, self.name) for control in controls if control}
        # One fast game among slow ones, such as a tie-break, is reason enough to ask.
        control = max(paces, key=lambda told: (bool(paces[told]), controls[told]), default="")
        days = [game.date for game in self.games if game.date]
        event = Tournament(
            self.roster.players(),
            tuple(self.games),
            max(days, default=None),
            self.name,
            start=min(days, default=None),
            time_control=control,
            pace=pace.of(control, self.name),
        )
        problems = (*self.problems, *self.roster.problems())
        return Reading(with_matches(event), problems, set_aside=tuple(self.set_aside))

    def put_aside(self, number: int, text: str, has_moves: bool) -> None:
        reason = Reason.UNREAD if has_moves else Reason.TITLE
        self.set_aside.append(SetAside(line(number), shortened(text[:200]), reason))
        if has_moves:
            self.problems.append(
                Text(
                    f"Bei der Partie ab Zeile {number} stehen Züge ohne Tags; sie zählen nicht.",
                    f"By the game from line {number} are moves without tags; they do not count.",
                )
            )

    def _add(self, text: GameText, others_have_moves: bool) -> None:
        tags = text.tags
        white, black = self._player(tags, "white"), self._player(tags, "black")
        if white is None and black is None:
            self.set_aside.append(SetAside(line(text.line), _pair(text), Reason.NO_GAMES))
            return
        result = _result(text)
        round_ = cells.whole(tags.get("round", "").partition(".")[0])
        round_ = round_ if round_ and round_ in ROUNDS else None
        day, board = cells.day(tags.get("date", "")), cells.whole(tags.get("board", ""))
        sitting = (round_, day) if round_ else None
        ids = self.roster.seat(white, black, sitting, Passage(_place(text)))
        is_empty = _NOT_PLAYED.search(tags.get("termination", "")) or (
            not text.has_moves and (others_have_moves or _NOT_PLAYED.search(text.movetext))
        )
        unplayed = bool(is_empty) and result in ("1:0", "½:½", "0:1", "0:0")
        board = board if board and board in BOARDS else None
        game = Game(ids[0], ids[1], result, round_, unplayed, board=board, date=day)
        if None in ids and "?" in (tags["white"], tags["black"]):
            self.problems.append(
                Text(
                    f"Zeile {text.line}: {_pair(text)} nennt keinen Gegner und zählt nicht.",
                    f"Line {text.line}: {_pair(text)} names no opponent and does not count.",
                )
            )
        if not self._is_repeat(text, game):
            self.games.append(game)

    def _is_repeat(self, text: GameText, game: Game) -> bool:
        earlier = self.told[game.white, game.black, text.tags.get("round"), game.date]
        for other, known in earlier[-20:]:
            shorter, longer = sorted((text.squares, other.squares), key=len)
            # Without moves, only a round says that two results are of one game.
            if not longer.startswith(shorter) or not (shorter or game.round):
                continue
            if known.result != game.result and not game.round:
                continue
            if known.result != game.result:
                raise refusal(
                    f"Dieselbe Partie steht ab Zeile {other.line} mit einem anderen Ergebnis.",
                    f"The same game has another result from line {other.line}.",
                )
            if known.unplayed and not game.unplayed:
                self.games[self.games.index(known)] = game
                earlier[earlier.index((other, known))] = text, game
            self.set_aside.append(SetAside(line(text.line), _pair(text), Reason.REPEAT))
            return True
        earlier.append((text, game))
        return False

    def _player(self, tags: dict[str, str], colour: str) -> Player | None:
        if colour not in tags:
            tag = colour.title()
            raise refusal(f"Das Tag {tag} fehlt.", f"The {tag} tag is missing.")
        name, dwz, elo, fide_id, team = (tags.get(colour + tag, "") for tag in _SIDE_TAGS)
        unknown = "whitedwz" not in tags and "blackdwz" not in tags
        if (key := (name, dwz, elo, fide_id, team, unknown)) not in self.described:
            name, born = names.name_and_year(name)
            self.described[key] = (
                None
                if names.is_bye(name.strip("?"))
                else Player(
                    UNNUMBERED,
                    name,
                    *cells.rating_and_index(dwz),
                    born=born,
                    elo=cells.rating(elo),
                    team=team,
                    fide_id=cells.identifier(fide_id),
                    dwz_unknown=unknown,
                )
            )
        return self.described[key]


def _result(text: GameText) -> str | None:
    tagged, closing = (
        results.result(r) for r in (text.tags.get("result", ""), text.closing_result)
    )
    if tagged in ("1:0", "½:½", "0:1") and closing and tagged != closing:
        raise refusal(
            f"Das Tag Result sagt {tagged}, aber die Züge enden mit {closing}.",
            f"The Result tag says {tagged}, but the moves end in {closing}.",
        )
    return tagged or closing


def _place(text: GameText) -> Text:
    place, pair = line(text.line), _pair(text)
    return Text(f"{place.de} ({pair})", f"{place.en} ({pair})")


def _pair(text: GameText) -> str:
    return shortened(f"{text.tags.get('white', '?')} – {text.tags.get('black', '?')}")
