"""A newer source of an event, merged with the older one and with the user's edits of that."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydwz.club.edits.games import is_open, turned
from pydwz.club.importing.match_games import agree, final, match_games, seen_from
from pydwz.matching.questions import Change, Choices, changed
from pydwz.model import Fixture, Game, Player, Tournament
from pydwz.notation import names
from pydwz.notation.values import write_rating
from pydwz.text import Text

_PLAYER_DETAILS = {
    "born": Text("Jahrgang", "year of birth"),
    "elo": Text("Elo", "Elo"),
    "rating": Text("Wertungszahl", "rating"),
    "elo_k": Text("K-Faktor", "K factor"),
    "carried": Text("Restpartien", "carried games"),
    "team": Text("Mannschaft", "team"),
    "club": Text("Verein", "club"),
    "dsb_id": Text("DSB-Kennung", "DSB id"),
    "fide_id": Text("FIDE-ID", "FIDE id"),
    "club_code": Text("Vereinsnummer", "club code"),
    "member_no": Text("Mitgliedsnummer", "member number"),
    "non_member": Text("kein Mitglied", "not a member"),
    "computer": Text("Computer", "computer"),
}
_EVENT_DETAILS = {
    "name": Text("Name", "Name"),
    "start": Text("Beginn", "Start"),
    "end": Text("Ende", "End"),
    "time_control": Text("Bedenkzeit", "Time control"),
    "pace": Text("Spielart", "Pace"),
    "rating_label": Text("Wertungsspalte", "Rating column"),
    "match": Text("Zweikampf", "Match"),
}
_GAME_DETAILS = ("round", "board", "date", "leg", "white_team", "black_team")


class Update:
    """`own` is the event as it is and `base` as its source had it. All three share their ids.

    `one_player` says that these are one player's games, each against an opponent of its own.
    """

    def __init__(
        self, own: Tournament, base: Tournament, new: Tournament, choices: Choices, one_player: bool
    ) -> None:
        self.own, self.base, self.new, self.choices = own, base, new, choices
        self.one_player = one_player
        self.labels = {p.id: p.label for event in (new, own) for p in event.players}
        self.matched = match_games(new.games, own.games, one_player)
        self.is_whole = 2 * len(self.matched) > len(own.games)

    def merged(self) -> Tournament:
        own, base = ({p.id: p for p in event.players} for event in (self.own, self.base))
        for player in self.new.players:
            if player.id in own:
                own[player.id] = self._player(own[player.id], base.get(player.id), player)
            elif self._takes_player(player, is_removed=player.id in base):
                own[player.id] = player
        games = [g for g in self._games() if {g.white, g.black} - {None} <= own.keys()]
        playing = {side for game in games for side in (game.white, game.black)}
        dropped = {side for game in self.own.games for side in (game.white, game.black)} - playing
        dropped -= {player.id for player in self.new.players}
        players = tuple(player for player in own.values() if player.id not in dropped)
        details = {name: self._event_detail(name) for name in _EVENT_DETAILS}
        return Tournament(players, tuple(games), fixtures=self._fixtures(), **details)

    def _takes_player(self, player: Player, is_removed: bool) -> bool:
        if self.one_player:
            return not is_removed
        # A list without games may be of those who were present, or of all members.
        default = bool(self.new.games or self.new.fixtures or not self.own.games)
        text = Text(player.label, player.label)
        return self.choices.takes(
            f"player:{player.id}", Change.NEW_PLAYER, text, is_removed, default
        )

    def _player(self, own: Player, base: Player | None, new: Player) -> Player:
        if own == new:
            return own
        fields: dict[str, Any] = {}

        def takes(name: str, change: Change, text: Text, is_edited: bool) -> bool:
            return self.choices.takes(f"{name}:{own.id}", change, text, is_edited)

        who = self._who(own)
        is_same = names.name_key(new.name) == names.name_key(own.name)
        if new.name and not (is_same or names.is_cut_from(new.name, own.name)):
            text = Text(f"{who.de} → {new.name}", f"{who.en} → {new.name}")
            if takes("name", Change.RENAMED, text, own.name != (base.name if base else "")):
                fields["name"] = new.name
        if not new.dwz_unknown and _tells_more(new, own):
            is_edited = _dwz(own) != (_dwz(base) if base else "?")
            text = changed(Text(f"{who.de}, DWZ", f"{who.en}, DWZ"), _dwz(own), _dwz(new))
            if takes("dwz", Change.RATING, text, is_edited and not _tells_only_more(new, own)):
                fields |= {
                    n: getattr(new, n)
                    for n in ("dwz", "index", "dwz_unknown", "uplifted", "old_scale")
                }
        for name, what in _PLAYER_DETAILS.items():
            old, told = getattr(own, name), getattr(new, name)
            if told and told != old:
                is_edited = (old or None) != (getattr(base, name, None) or None)
                shown = (len(old), len(told)) if name == "carried" else (old, told)
                text = changed(Text(f"{who.de}, {what.de}", f"{who.en}, {what.en}"), *shown)
                change = Change.RATING if name in ("elo", "rating") else Change.DETAIL
                if takes(name, change, text, is_edited):
                    fields[name] = told
        return replace(own, **fields)

    def _who(self, player: Player) -> Text:
        if player.name or not self.one_player:
            return Text(player.label, player.label)
        place = self.own.players.index(player)
        return Text(f"Gegner {place}", f"Opponent {place}") if place else Text("Du", "You")

    def _event_detail(self, name: str) -> Any:
        own, base, told = (getattr(event, name) for event in (self.own, self.base, self.new))
        if not told or told == own:
            return own
        if own and not self.is_whole:
            # One round's file has that round's title and day.
            widens = (name == "end" and told > own) or (name == "start" and told < own)
            if not widens:
                return own
        text = changed(_EVENT_DETAILS[name], own, told)
        default = not own or len(self.matched) == len(self.own.games) or not self.is_whole
        return told if self.choices.takes(name, Change.DETAIL, text, own != base, default) else own

    def _fixtures(self) -> tuple[Fixture, ...]:
        own, base = ({_meeting(f): f for f in event.fixtures} for event in (self.own, self.base))
        for fixture in self.new.fixtures:
            key = _meeting(fixture)
            old, teams = own.get(key), f"{fixture.home} – {fixture.away}"
            if old is None or fixture.date not in (None, old.date):
                text = changed(teams, old.date, fixture.date) if old else Text(teams, teams)
                is_edited = old != base.get(key) and (old is None or old.date is not None)
                if self.choices.takes(f"fixture:{key}", Change.DETAIL, text, is_edited):
                    own[key] = fixture
        return tuple(own.values())

    def _games(self) -> list[Game]:
        own, base, new = self.own.games, self.base.games, self.new.games
        based, told_before = (
            match_games(own, base, self.one_player),
            match_games(new, base, self.one_player),
        )
        games: dict[int, Game] = dict(enumerate(own))
        played = {
            seat for at, game in games.items() if not is_open(game) for seat in _round_slots(game)
        }
        paired = {seat for game in new for seat in _round_slots(game)}
        is_sequel = len(self.matched) < len(new) or not own
        for place in sorted(games.keys() - self.matched.values()):
            if self._drops(own[place], place not in based, paired, is_sequel):
                played -= set() if is_open(own[place]) else _round_slots(own[place])
                del games[place]
        for place, game in enumerate(new):
            if (twin := self.matched.get(place)) is not None:
                games[twin] = self._game(
                    own[twin], base[based[twin]] if twin in based else None, game
                )
                continue
            key, text = f"new:{place}", self._described(game)
            is_blocked = not self.one_player and not played.isdisjoint(_round_slots(game))
            if self.choices.takes(key, Change.NEW_GAME, text, place in told_before or is_blocked):
                games[len(own) + place] = game
        if all(game.round for game in games.values()) and len(games) > len(self.matched):
            return sorted(games.values(), key=lambda game: game.round or 0)
        return list(games.values())

    def _drops(self, game: Game, is_own: bool, paired: set[Any], is_sequel: bool) -> bool:
        """Whether a game that the source lacks is gone, or merely not its business."""
        is_paired_anew = not paired.isdisjoint(_round_slots(game))
        is_missed = self.one_player or (self.is_whole and final(game) is not None and not is_own)
        if not (is_paired_anew or is_missed):
            return False
        key = f"drop:{game.round}:{game.white}:{game.black}:{game.result}"
        is_older_copy = not is_sequel or len(self.new.games) < len(self.own.games)
        conflict = is_own and not is_open(game)
        default = is_paired_anew or not is_older_copy
        return self.choices.takes(
            key, Change.DROPPED_GAME, self._described(game), conflict, default
        )

    def _game(self, own: Game, base: Game | None, new: Game) -> Game:
        if own == new:
            return own
        key = f"{own.round}:{own.leg}:{own.white}:{own.black}:{own.result}"
        if new.white != own.white:
            is_own_choice = base is not None and base.white != own.white
            learns_colours = not new.colours_unknown and not is_own_choice
            own, new = (turned(own), new) if learns_colours else (own, turned(new))
        fields: dict[str, Any] = {"colours_unknown": own.colours_unknown and new.colours_unknown}
        for name in _GAME_DETAILS:
            old, told = getattr(own, name), getattr(new, name)
            if told and (not old or old == getattr(base, name, None)):
                fields[name] = told
        is_forfeit = [game.result is not None and not game.played for game in (own, new)]
        # Only a table can tell that a PGN's 1-0 was a forfeit; the reverse is no news.
        is_news = not agree(own, new) or is_forfeit == [False, True]
        is_news = is_news or (own.result != new.result and not own.unplayed and not new.unplayed)
        if final(new) and is_news:
            is_edited = final(own) != (base and seen_from(own, base))
            change = Change.RESULT if final(own) else Change.NEW_GAME
            text = changed(self._described(replace(own, result=None)), final(own), new.result)
            if self.choices.takes(f"result:{key}", change, text, is_edited):
                fields |= {"result": new.result, "unplayed": new.unplayed, "tried": False}
        elif new.tried and own.result is None:
            fields |= {"result": new.result, "tried": True}
        return replace(own, **fields)

    def _described(self, game: Game) -> Text:
        sides = (self._label(side) for side in (game.white, game.black) if side)
        words = f"{' – '.join(filter(None, sides))} {game.result or ''}".strip()
        if not game.round:
            return Text(words, words)
        return Text(f"Runde {game.round}: {words}", f"Round {game.round}: {words}")

    def _label(self, id_: str) -> str:
        if not self.one_player or self.labels[id_] != id_:
            return self.labels[id_]
        player = next(p for event in (self.new, self.own) for p in event.players if p.id == id_)
        return "" if player is self.new.players[0] else str(player.dwz or player.elo or "?")


def _round_slots(game: Game) -> set[tuple[int, int | None, str]]:
    sides = (game.white, game.black) if game.round else ()
    return {(game.round or 0, game.leg, side) for side in sides if side}


def _meeting(fixture: Fixture) -> str:
    return f"{fixture.home}:{fixture.away}:{fixture.round or fixture.date}"


def _dwz(player: Player) -> str:
    if player.dwz_unknown:
        return "?"
    return write_rating(player.dwz, player.index) if player.dwz else ""


def _tells_more(new: Player, own: Player) -> bool:
    return own.dwz_unknown or new.dwz != own.dwz or new.index not in (None, own.index)


def _tells_only_more(new: Player, own: Player) -> bool:
    return new.dwz == own.dwz and not own.index and not own.dwz_unknown
