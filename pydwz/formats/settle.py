"""The questions that a file leaves open and only the user can answer."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import date

from pydwz.dwz.scale import (
    LOWEST_DWZ,
    REFORM,
    Scale,
    converted,
    proves_old_scale,
    scale_on,
    stated_scale,
    stating,
    uplift,
)
from pydwz.formats.pace import minutes
from pydwz.model import RATINGS, Player, Tournament
from pydwz.notation.account import Answers, ask
from pydwz.notation.values import shortened
from pydwz.text import Text

SCALES = {
    Scale.OLD.value: Text("Von vor der Anhebung", "From before the uplift"),
    Scale.NEW.value: Text("Schon angehoben", "Uplifted already"),
}


def open_column(tournament: Tournament) -> str | None:
    """The heading of a column that may hold the DWZ of players whose DWZ is not known."""
    unknown = [player for player in tournament.players if player.dwz_unknown]
    if any(player.rating for player in unknown):
        return tournament.rating_label or "Rating"
    return "Elo" if any(player.elo for player in unknown) else None


def rating_as_dwz(tournament: Tournament) -> Tournament:
    """Take the `open_column` as the DWZ. Those with a blank in it have none."""
    is_elo = not any(player.rating for player in tournament.players if player.dwz_unknown)

    def settled(player: Player) -> Player:
        return replace(player, dwz=player.elo if is_elo else player.rating, dwz_unknown=False)

    return _each(tournament, lambda player: settled(player) if player.dwz_unknown else player)


def rating_as_elo(tournament: Tournament) -> Tournament:
    """Take the unlabelled column as the Elo, which leaves the DWZ as unknown as it was."""
    return _each(tournament, lambda p: replace(p, elo=p.elo or p.rating, rating=None))


def unknown_as_none(tournament: Tournament) -> Tournament:
    """Say that those whose DWZ is not known have none. With an Elo they start from it (2.2.4)."""
    return _each(tournament, lambda p: replace(p, dwz_unknown=False) if p.dwz_unknown else p)


def dated_scale(tournament: Tournament) -> Scale | None:
    """That of its days, or None if they lie on both sides of the reform."""
    end = tournament.end
    if end and scale_on(end) is Scale.OLD:
        return Scale.OLD
    days = {game.date for game in tournament.games if game.date or not game.is_open}
    first = min(filter(None, (tournament.start, end, *days)), default=date.max)
    if scale_on(first) is Scale.NEW:
        return Scale.NEW
    is_over = days and not end and all(day and scale_on(day) is Scale.OLD for day in days)
    return Scale.OLD if is_over else None


def scale_question(event: Text, players: Sequence[Player]) -> Text:
    """With the player whom the answer moves most, for the user to check it by."""
    lowest = min(players, key=lambda player: player.dwz or 0)
    shown, lifted = f"{lowest.name} {lowest.dwz}".strip(), uplift(lowest.dwz or 0)[0]
    return Text(
        f"{event.de}: Sind die DWZ von vor der Anhebung vom 8. Juni 2026? "
        f"Dann wird zum Beispiel aus {shown} eine {lifted}.",
        f"{event.en}: are the DWZ from before the uplift of 8 June 2026? "
        f"If so, {shown} becomes {lifted}, for example.",
    )


def with_scale(tournament: Tournament, scale: Scale, ids: Container[str]) -> Tournament:
    """With the DWZ of these players as they are, said to be on that scale."""
    return _each(tournament, lambda p: stating(p, scale) if p.id in ids else p)


def asking_scale(tournament: Tournament, answers: Answers) -> Tournament:
    """For an event by itself. Raises a question where neither its dates nor its values tell."""
    unstated = [p for p in tournament.players if p.dwz and not stated_scale(p)]
    scale = dated_scale(tournament)
    moves = any(p.dwz and uplift(p.dwz)[0] != p.dwz for p in unstated)
    if not moves or scale is scale_on(tournament.end or date.max):
        return tournament
    if any(proves_old_scale(player.dwz) for player in unstated):
        scale = Scale.OLD
    label = Text(tournament.name or "Turnier", tournament.name or "Event")
    scale = scale or Scale(ask(answers, "scale", scale_question(label, unstated), SCALES))
    return with_scale(tournament, scale, {player.id for player in unstated})


def uplifted(tournament: Tournament, only_low: bool = False) -> Tournament:
    """Every DWZ on the scale of June 2026. One that is known to be there already stays.

    `only_low` is for an event on the new scale in which some stale ratings were left.
    """
    limit = LOWEST_DWZ if only_low else RATINGS.stop

    def lifted(player: Player) -> Player:
        if player.dwz is None or player.uplifted or player.dwz >= limit:
            return player
        return converted(stating(player, Scale.OLD), Scale.NEW)

    return _each(tournament, lifted)


def cautions(tournament: Tournament) -> list[Text]:
    """What suggests that the event is not the one the rating officer will see."""
    found = []
    rounds = {game.round for game in tournament.games if game.round}
    if missing := [str(n) for n in range(1, max(rounds, default=0)) if n not in rounds]:
        shown = ", ".join(missing[:12]) + " …" * (len(missing) > 12)
        found.append(
            Text(
                f"Aus diesen Runden liegen keine Partien vor: {shown}.",
                f"There are no games from these rounds: {shown}.",
            )
        )
    if tournament.pace:
        found.append(
            Text(
                "Schnellschach und Blitz werden nicht für die DWZ gewertet.",
                "Rapid and blitz games are not rated for the DWZ.",
            )
        )
    elif 60 <= (minutes(tournament.time_control) or 0) < 90:
        control = shortened(tournament.time_control)
        found.append(
            Text(
                f"Die Bedenkzeit „{control}“ kann zu kurz sein: Für die DWZ braucht es 90 Minuten "
                "je Spieler, bis U12 60.",
                f'The time control "{control}" may be too short: the DWZ needs 90 minutes a '
                "player, or 60 up to U12.",
            )
        )
    if tournament.end and tournament.end < REFORM and any(p.uplifted for p in tournament.players):
        found.append(
            Text(
                "Das Turnier endete vor dem 8. Juni 2026, enthält aber schon angehobene DWZ. "
                "Sie sind auf die alte Skala zurückgerechnet.",
                "The event ended before 8 June 2026 but holds DWZ from after the uplift. "
                "They are taken back to the old scale.",
            )
        )
    return found


def _each(tournament: Tournament, change: Callable[[Player], Player]) -> Tournament:
    return replace(tournament, players=tuple(map(change, tournament.players)))
