"""The rest of a league's season."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np

from pydwz.club.line_up import check_fielded
from pydwz.club.matches import Match, usual_size
from pydwz.club.owed import owed
from pydwz.club.team_table import encounter_of, team_schedules, team_table
from pydwz.club.tie_breaks import Encounter
from pydwz.dwz.arrays import NOBODY, Ints
from pydwz.forecast import line_ups
from pydwz.forecast.draws import Leads, MatchDraws
from pydwz.forecast.form import FormModel
from pydwz.forecast.league_runs import LeagueGames, LeagueTables
from pydwz.forecast.match_scores import with_scores
from pydwz.forecast.open_matches import (
    Fielded,
    Fixed,
    OpenMatches,
    lined_up,
    number_of,
    usual_colours,
)
from pydwz.forecast.places import Season
from pydwz.forecast.prospect import (
    MAX_BOARDS,
    Entrant,
    OpenContest,
    OpenGames,
    Prospect,
    check_entrants,
    check_open,
    reach_of,
)
from pydwz.forecast.strengths import strengths
from pydwz.formats.reading import check_count
from pydwz.game_model import on_todays_scale
from pydwz.model import Fixture, System, Tournament, check_range
from pydwz.model.limits import AVERAGES
from pydwz.model.plan import AVERAGE, MATCH_POINTS
from pydwz.text import Text, refusal

USUAL_BOARDS = 8


def _only_scores(count: int) -> Text:
    return Text(
        f"Kämpfe ohne Einzelergebnisse: {count}. Bei ihnen schätzen wir die Stärke der "
        "Mannschaften aus den Brettpunkten.",
        f"Matches without their boards: {count}. There, the teams' strengths are estimated from "
        "the board points.",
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


def _check_average(team: str, average: int, teams: list[str]) -> None:
    if team not in teams:
        raise refusal(
            f"„{team}“ spielt in dieser Liga nicht mit. Es gibt: {', '.join(teams)}.",
            f'"{team}" is not in this league. Its teams are: {", ".join(teams)}.',
            "averages",
        )
    check_range(average, AVERAGES, AVERAGE, "averages", team)


class League:
    """A team event. A line-up in `fielded` holds for its match, and says nothing about others."""

    def __init__(
        self, event: Tournament, end: date, fielded: Fielded, averages: Mapping[str, int]
    ) -> None:
        self.table, rules, due = team_table(event), event.plan, owed(event)
        self._event = event
        self._rows = [row for row in self.table.rows if row.place]
        self.teams = teams = {row.team: number for number, row in enumerate(self._rows)}
        check_entrants(len(teams))
        self.rated = strengths(event, end)
        seats = self.rated.seats
        squads = {
            team.name: [seats[player.id] for player in team.players] for team in event.teams()
        }
        self._squads = [np.array(squads.get(team, []), np.intp) for team in teams]
        self._problems = list(self.rated.problems)
        for team, average in averages.items():
            _check_average(team, average, [row.team for row in self.table.rows])
        averages = {**rules.averages, **averages}
        stated = [on_todays_scale(averages[team], end) if team in averages else 0 for team in teams]
        self._averages = np.array(stated, np.float64)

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
        self.colours = colours = usual_colours(listed, boards)
        for fixture, (home, away) in fielded.items():
            check_fielded(event, [*home, *away])
            number = number_of(fixture, [match.fixture for match in matches])
            known = [colour * at_home[number] for colour in colours]
            matches[number] = lined_up(matches[number], home, away, known)
        self.open = OpenMatches(matches, at_home, teams, seats, colours, rules.majority)
        self._line_ups, self._played = line_ups.so_far(listed, teams, seats, boards)
        self._matches, self._size = listed, size

    def _assumed_size(self) -> int:
        """Squads tell something only if all are known: a captain may have begun on his own."""
        size = min([USUAL_BOARDS, *map(len, self._squads)]) or USUAL_BOARDS
        self._problems.append(
            Text(f"Angenommen sind {size} Bretter je Kampf.", f"{size} boards a match are assumed.")
        )
        return size

    def strengths(self, model: FormModel) -> line_ups.TeamStrengths:
        teams = line_ups.team_strengths(
            self._line_ups, self._played, self._squads, self._averages, self.rated, model
        )
        return with_scores(teams, self._matches, self.teams, model)

    def prospect(self, model: FormModel, fixed: Fixed) -> Prospect:
        matches, problems = self.open, tuple(self._problems)
        allowed = matches.allowed(fixed)
        entrants = tuple(
            Entrant(row.team, row.team, row.place or 0, row.match_points) for row in self._rows
        )
        if not matches.fixtures:
            return Prospect(entrants, (), None, problems)

        teams = self.strengths(model)
        leads = Leads(matches.teams, teams.spreads)
        chances = matches.chances(teams, model, leads.points) * allowed[..., None]
        chances /= chances.sum(axis=0)
        by_outcome = matches.by_outcome(leads.average(chances))
        inferred = (number >= self._listed for number in range(len(matches.fixtures)))
        contests = tuple(map(OpenContest, matches.fixtures, *by_outcome, inferred, matches.matches))
        boards = LeagueGames(matches, teams, model, allowed, partial(self._fielded, model))
        games = OpenGames(max(int(matches.is_open.sum()), 1), boards.draw)
        if self.table.kind.system is System.CUP:
            return Prospect((), contests, games, problems)
        tables = LeagueTables(self._season(), MatchDraws(leads, chances), matches, teams, model)
        race = tables.race(np.asarray(chances.any(axis=2)))
        return Prospect(entrants, contests, games, problems, race)

    def _season(self) -> Season:
        plan, matches = self._event.plan, self.open.matches
        encounters = {
            row.team: [encounter_of(result, plan) for result in row.results if result.outcome]
            for row in self._rows
        }
        for number, match in enumerate(matches):
            pair, round_ = (match.fixture.home, match.fixture.away), match.fixture.round
            for side, (own, other) in enumerate((pair, pair[::-1])):
                so_far = match.points[side], match.berlin and match.berlin[side]
                drawn = side * len(matches) + number
                encounters[own].append(Encounter(other, round_, 0, True, None, 1, *so_far, drawn))
        schedules = team_schedules(self._event, self.table.kind, encounters, self._size)
        stakes = self.open.stakes(plan.match_points or MATCH_POINTS)
        return Season(schedules, stakes, self.table.tie_breaks, plan.penalties)

    def _fielded(self, model: FormModel, random: np.random.Generator, runs: int) -> Ints:
        """Where a line-up is not known, one of the team's so far, or the best of its squad.

        As sides × matches × boards × runs.
        """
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
        return seats.transpose(0, 1, 3, 2)
