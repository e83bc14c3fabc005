"""The rest of a league's season."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np

from pydwz.club.line_up import check_fielded
from pydwz.club.matches import Match, usual_size
from pydwz.club.owed import owed
from pydwz.club.team_table import team_table
from pydwz.dwz.arrays import NOBODY, Floats, Ints
from pydwz.forecast import line_ups
from pydwz.forecast.draws import Draws
from pydwz.forecast.form import FormModel
from pydwz.forecast.open_matches import (
    OUTCOMES,
    Fielded,
    Fixed,
    OpenMatches,
    lined_up,
    number_of,
    usual_colours,
)
from pydwz.forecast.places import Season, Side, followed
from pydwz.forecast.prospect import (
    MAX_BOARDS,
    Entrant,
    OpenContest,
    OpenGames,
    Prospect,
    Race,
    check_entrants,
    check_open,
    in_halves,
    reach_of,
)
from pydwz.forecast.strengths import strengths
from pydwz.formats.reading import check_count
from pydwz.model import Fixture, System, Tournament
from pydwz.model.plan import MATCH_POINTS
from pydwz.text import Text

USUAL_BOARDS = 8


def _only_scores(count: int) -> Text:
    return Text(
        f"Kämpfe ohne Einzelergebnisse: {count}. Ihre Punkte zählen, aber wie stark eine "
        "Mannschaft ist, schätzen wir nur aus Spielern und Partien. "
        "Ohne sie gelten alle als gleich stark.",
        f"Matches without their boards: {count}. Their points count, but a team's strength is "
        "estimated from players and games alone. Without any, all are taken as equal.",
    )


def _taken_as_finished(fixtures: list[Fixture], size: int) -> Text:
    named = ", ".join(f"{fixture.home} – {fixture.away}" for fixture in fixtures)
    return Text(
        f"Mit weniger als {size} Brettern als beendet angenommen: {named}. "
        "Gib die Brettzahl an, wenn noch Bretter fehlen.",
        f"Taken as finished with fewer than {size} boards: {named}. "
        "State the number of boards if some are still to come.",
    )


def _played_on(fixtures: list[Fixture], size: int) -> Text:
    named = ", ".join(f"{fixture.home} – {fixture.away}" for fixture in fixtures[:3])
    named += ", …" * (len(fixtures) > 3)
    return Text(
        f"Mit weniger als {size} Brettern gemeldet und deshalb noch offen: {named}.",
        f"Reported with fewer than {size} boards, and so still open: {named}.",
    )


def _more_boards(stated: int, most: int) -> Text:
    return Text(
        f"Als Brettzahl ist {stated} angegeben, aber es gibt Kämpfe an {most} Brettern.",
        f"The number of boards is given as {stated}, but there are matches on {most}.",
    )


class League:
    """A team event. A line-up in `fielded` holds for its match, and says nothing about others."""

    def __init__(self, event: Tournament, end: date, fielded: Fielded) -> None:
        self.table, rules, due = team_table(event), event.plan, owed(event)
        self._worth = in_halves(rules.match_points or MATCH_POINTS)
        self._rows = [row for row in self.table.rows if row.place]
        self._teams = teams = {row.team: number for number, row in enumerate(self._rows)}
        check_entrants(len(teams))
        self.rated = strengths(event, end)
        seats = self.rated.seats
        squads = {
            team.name: [seats[player.id] for player in team.players] for team in event.teams()
        }
        self._squads = [np.array(squads.get(team, []), np.intp) for team in teams]
        self._problems = list(self.rated.problems)

        listed = [m for m in self.table.matches if {m.fixture.home, m.fixture.away} <= teams.keys()]
        size = rules.boards or usual_size([match.size for match in listed]) or self._assumed_size()
        if short := [m.fixture for m in listed if m.finished and m.size < size and not m.by_score]:
            self._problems.append(_taken_as_finished(short, size))
        if short := [
            m.fixture for m in listed if m.begun and len(m.boards) < m.size and not m.by_score
        ]:
            self._problems.append(_played_on(short, size))
        if rules.boards and (most := max((m.size for m in listed), default=0)) > size:
            self._problems.append(_more_boards(size, most))
        matches = [replace(m, size=m.size or size) for m in listed if not m.finished]
        self._listed = len(matches)
        check_open(self._listed + due.unlisted_count)
        unlisted = due.unlisted()
        self._problems += reach_of(due)
        if scored := sum(match.by_score for match in listed):
            self._problems.append(_only_scores(scored))
        matches += [Match(Fixture(home, away), (), size) for home, away, _ in unlisted]
        boards = max([size, *(match.size for match in matches)])
        check_count(boards, MAX_BOARDS, "Bretter für eine Prognose", "boards for a forecast")
        at_home = [True] * self._listed + [known for *_, known in unlisted]
        colours = usual_colours(listed, boards)
        for fixture, (home, away) in fielded.items():
            check_fielded(event, [*home, *away])
            number = number_of(fixture, [match.fixture for match in matches])
            known = [colour * at_home[number] for colour in colours]
            matches[number] = lined_up(matches[number], home, away, known)
        self.open = OpenMatches(matches, at_home, teams, seats, colours, rules.majority)
        self._line_ups, self._played = line_ups.so_far(listed, teams, seats, boards)

    def _assumed_size(self) -> int:
        size = min([USUAL_BOARDS, *(len(squad) for squad in self._squads if len(squad))])
        self._problems.append(
            Text(f"Angenommen sind {size} Bretter je Kampf.", f"{size} boards a match are assumed.")
        )
        return size

    def strengths(self, model: FormModel) -> line_ups.TeamStrengths:
        return line_ups.team_strengths(
            self._line_ups, self._played, self._squads, self.rated, model
        )

    def prospect(self, model: FormModel, fixed: Fixed) -> Prospect:
        matches, teams = self.open, self.strengths(model)
        allowed = matches.allowed(fixed)[..., None]
        entrants = tuple(
            Entrant(row.team, row.team, row.place or 0, row.match_points) for row in self._rows
        )
        games = OpenGames(
            partial(self._fielded, model), matches.colours[matches.is_open], teams.players
        )
        if not matches.fixtures:
            return Prospect(entrants, (), games, tuple(self._problems))

        def chances_at(forms: Floats) -> Floats:
            chances = matches.chances(teams, model, forms) * allowed
            return np.asarray(chances / chances.sum(axis=0))

        draws = Draws(matches.teams, teams.spreads, chances_at)
        by_outcome = (
            (draws.chances.T * (matches.outcomes[0] == outcome)).sum(axis=1).tolist()
            for outcome in range(len(OUTCOMES))
        )
        inferred = (number >= self._listed for number in range(len(matches.fixtures)))
        contests = tuple(map(OpenContest, matches.fixtures, *by_outcome, inferred, matches.matches))
        offsets = dict.fromkeys(followed(self.table.tie_breaks), np.zeros(len(entrants), np.intp))
        race = Race(self._season(), draws, offsets)
        if self.table.kind.system is System.CUP:
            return Prospect((), contests, games, tuple(self._problems))
        return Prospect(entrants, contests, games, tuple(self._problems), race)

    def _season(self) -> Season:
        worth, matches = np.array(self._worth), self.open
        finished = [
            Side(
                own,
                self._teams.get(result.opponent or ""),
                [self._worth[OUTCOMES.index(result.outcome)]],
                [int(2 * result.points)],
            )
            for own, row in enumerate(self._rows)
            for result in row.results
            if result.outcome
        ]
        sides = (
            matches.teams.ravel().tolist(),
            matches.teams[::-1].ravel().tolist(),
            np.concatenate(worth[matches.outcomes]).tolist(),
            np.concatenate(matches.halves).tolist(),
        )
        penalties = [in_halves(row.penalty) for row in self._rows]
        return Season(len(self._rows), finished, list(map(Side, *sides)), self._worth[0], penalties)

    def _fielded(self, model: FormModel, random: np.random.Generator, runs: int) -> Ints:
        """Where a line-up is not known, one of the team's so far, or the best of its squad."""
        matches, weights = self.open, self._line_ups.weights(model)
        boards = matches.seats.shape[2]
        seats = np.full((*matches.teams.shape, runs, boards), NOBODY, np.intp)
        for team, squad in enumerate(self._squads):
            own, playing = self._line_ups.teams == team, matches.teams == team
            if own.any():
                shape = np.count_nonzero(playing), runs
                chosen = random.choice(own.nonzero()[0], shape, p=weights[own] / weights[own].sum())
                seats[playing] = self._line_ups.seats[chosen]
            else:
                best = squad[np.argsort(-self.rated.ratings[squad], kind="stable")][:boards]
                seats[playing, :, : len(best)] = best
        named = (matches.seats != NOBODY).any(axis=2)[..., None, None]
        seats = np.where(named, matches.seats[:, :, None], seats)
        return seats.transpose(0, 1, 3, 2)[:, matches.is_open]
