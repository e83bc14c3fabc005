"""A club with one of everything, and every edit of it by a seeded choice."""

import random
from dataclasses import replace
from datetime import date

from pydwz import club as clubs
from pydwz.club import Club, Figure, Incoming, Preview, schedule
from pydwz.club.edits.plan import with_annulment
from pydwz.difference import Official
from pydwz.dwz import Scale
from pydwz.model import Fixture, Game, Player, Tournament
from pydwz.text import InputError

TODAY = date(2027, 1, 2)
NAMES = ["Adler, Anna", "Brand, Bernd", "Celik, Cem", "Dorn, Dana", "Eich, Emil", "Falk, Fiona"]
GUESTS = ["Gast, Gerd", "Huber, Hans", "Imhof, Ida", "Jung, Jan", "Koch, Kai", "Lenz, Lea"]
RESULTS = ["1:0", "½:½", "0:1"]


def players(names, **fields):
    return [
        Player(str(number), name, 1900 - 70 * number, 20, 1970 + len(name), **fields)
        for number, name in enumerate(names, 1)
    ]


def small_club():
    """A championship after two of five rounds, a league after one of three, and an own list."""
    told = schedule.round_robin(Tournament(tuple(players(NAMES)), name="VM"))
    games = (
        replace(game, result=RESULTS[n % 3]) if game.round < 3 else game
        for n, game in enumerate(told.games)
    )
    club, _ = clubs.add_event(Club(), replace(told, games=tuple(games), end=date(2026, 12, 1)))
    teams = ["Nord", "Nord", "Ost", "Ost", "Süd", "Süd", "West", "West"]
    squad = players(NAMES[:2] + GUESTS)
    squad = [replace(player, team=team) for player, team in zip(squad, teams, strict=True)]
    league = schedule.league(Tournament(tuple(squad), name="Liga", end=date(2026, 12, 20)))
    boards = [game for f in league.fixtures if f.round == 1 for game in boards_of(league, f)]
    club, _ = clubs.add_event(club, replace(league, games=tuple(boards)))
    club, mia = clubs.add_person(club, "Mia", Figure(1300, 5), born=2015, mine=True)
    club, _ = clubs.add_person(club, "Adler, A.", born=1981)
    own = Player("me"), Player("1", dwz=1400), Player("2", dwz=1250)
    games = Game("me", "1", "1:0"), Game("me", "2", "0:1", tried=True)
    return clubs.add_own_event(club, mia, Tournament(own, games, date(2026, 10, 4), "Open"))[0]


def boards_of(league, fixture):
    home, away = ([p for p in league.players if p.team == t] for t in (fixture.home, fixture.away))
    where = {"round": fixture.round, "date": fixture.date}
    return [
        Game(a.id, b.id, "1:0", board=n, white_team=a.team, black_team=b.team, **where)
        for n, (a, b) in enumerate(zip(home, away, strict=False), 1)
    ]


def enter_match(club, event, fixture):
    for game in boards_of(club.event(event).tournament, fixture):
        club = clubs.add_game(club, event, game)
    return club


def random_edit(club, rng):
    """The name of an edit that the club takes, and the club after it."""
    while True:
        name, edit = rng.choice(list(_edits(club, rng).items()))
        try:
            edited = edit()
        except (InputError, IndexError, AttributeError):
            continue
        edited = edited[0] if isinstance(edited, tuple) else edited
        if edited != club:
            return name, edited


def _edits(club, rng):
    def pick(items):
        return rng.choice(list(items)) if items else None

    who, other = (pick(sorted(club.people)) for _ in range(2))
    event = club.events.get(pick(sorted(club.events)))
    told = event.tournament if event else Tournament(())
    e, game, fixture = event and event.id, pick(told.games), pick(told.fixtures)
    one, two = (pick([player.id for player in told.players]) for _ in range(2))
    his = pick(sorted(each.id for each in club.events_of(who)))
    result, dwz, round_ = pick(RESULTS), rng.randrange(1400, 1403), rng.randrange(1, 7)
    day, word = date(2026, 11, rng.randrange(1, 4)), pick(["Nagel", "Otto", "Pohl"])
    rated = pick([person for person in club.people.values() if person.figures])
    team = pick([team.name for team in told.teams()])
    fresh = Tournament(tuple(players(rng.sample(NAMES, 2))), (Game("1", "2", result),), day, word)
    own = Tournament((Player("me"), Player("1", dwz=dwz)), (Game("me", "1", result),), day, word)
    return {
        "add_person": lambda: clubs.add_person(club, f"{word}, Neo"),
        "edit_person": lambda: clubs.edit_person(
            club, who, **pick([{"name": f"{word}, {who}"}, {"born": dwz + 600}, {"member": False}])
        ),
        "set_group": lambda: clubs.set_group(club, who, word, rng.random() < 0.8),
        "delete_person": lambda: clubs.delete_person(club, who, TODAY),
        "merge_people": lambda: clubs.merge_people(club, who, other),
        "split_person": lambda: clubs.split_person(club, who, [his]),
        "link_player": lambda: clubs.link_player(club, e, one, pick([None, who])),
        "set_figure": lambda: clubs.set_figure(club, who, Figure(dwz, 9, day=pick([None, day]))),
        "remove_figure": lambda: clubs.remove_figure(club, rated.id, rated.figures[0]),
        "set_scale": lambda: clubs.set_scale(club, e, pick(list(Scale))),
        "set_official": lambda: clubs.set_official(club, who, his, Figure(dwz), TODAY),
        "set_sheet": lambda: clubs.set_sheet(club, who, his, Official(old=dwz)),
        "add_event": lambda: clubs.add_event(club, fresh),
        "add_own_event": lambda: clubs.add_own_event(club, who, own),
        "delete_event": lambda: clubs.delete_event(club, e),
        "edit_event": lambda: clubs.edit_event(
            club, e, **pick([{"name": word}, {"end": day}, {"rated": not event.rated}])
        ),
        "edit_plan": lambda: clubs.edit_plan(
            club, e, **pick([{"tie_breaks": [pick(["SB", "DE"])]}, {"up": round_}, {"legs": 2}])
        ),
        "with_annulment": lambda: with_annulment(club, e, one, True),
        "set_setting": lambda: clubs.set_setting(
            club, e, *pick([("prizes", [{"name": word}]), ("report", {"location": word})])
        ),
        "change_event": lambda: clubs.change_event(club, e, lambda t: schedule.withdraw(t, one)),
        "add_player": lambda: clubs.add_player(club, e, name=f"{word}, Neo", dwz=dwz),
        "edit_player": lambda: clubs.edit_player(
            club, e, one, **pick([{"dwz": dwz}, {"dwz": None}, {"index": round_}, {"elo": dwz}])
        ),
        "substitute_player": lambda: clubs.substitute_player(club, e, one, name=f"{word}, Neo"),
        "pin": lambda: clubs.pin(club, e, one, one not in event.pinned),
        "remove_player": lambda: clubs.remove_player(club, e, one),
        "merge_players": lambda: clubs.merge_players(club, e, one, two),
        "move_player": lambda: clubs.move_player(club, e, one, 0),
        "add_game": lambda: clubs.add_game(club, e, Game(one, two, result, pick([None, round_]))),
        "edit_game": lambda: clubs.edit_game(
            club, e, game, **pick([{"result": result}, {"result": None}, {"date": day}])
        ),
        "move_game": lambda: clubs.edit_game(club, e, game, round=round_),
        "swap_colours": lambda: clubs.swap_colours(club, e, game),
        "remove_game": lambda: clubs.remove_game(club, e, game),
        "try_result": lambda: clubs.try_result(club, e, game, result),
        "clear_tried": lambda: clubs.clear_tried(club, e),
        "pair_round": lambda: clubs.pair_round(club, e, round_, [Game(one, two)]),
        "date_round": lambda: clubs.date_round(club, e, round_, day),
        "remove_round": lambda: clubs.remove_round(club, e, round_),
        "add_fixture": lambda: clubs.add_fixture(club, e, Fixture(team, word, round_)),
        "edit_fixture": lambda: clubs.edit_fixture(
            club, e, fixture, **pick([{"date": day}, {"round": round_ + 3}, {"score": (3, 1)}])
        ),
        "enter_match": lambda: enter_match(club, e, fixture),
        "remove_fixture": lambda: clubs.remove_fixture(club, e, fixture),
        "rename_team": lambda: clubs.rename_team(club, e, team, f"{team} {word}"),
        "remember": lambda: clubs.remember(club, columns=word),
    }


def edited(club, seed, count):
    rng, names = random.Random(seed), []
    for _ in range(count):
        name, club = random_edit(club, rng)
        names.append(name)
    return club, names


def preview(ours, theirs, **answers):
    """Through the file, as between two devices."""
    incoming = Incoming.read(clubs.dumps(theirs))
    return Preview(ours, incoming, TODAY, {f"1:{key}": value for key, value in answers.items()})
