"""How an Elo came about, step by step, as HTML. The articles are FIDE's Rating Regulations."""

from __future__ import annotations

from pydwz.elo import EloRecord, EloRules, Status
from pydwz.elo.factor import Basis, Factor
from pydwz.text import Language
from pydwz.ui.calculator.markup import step


def explain(record: EloRecord, say: Language) -> str:
    """The steps as `<ol class="steps">`. They hold numbers and our words, and no user's text."""
    rules, why_none = record.rules, record.no_rating
    verdict = [say.text(why_none)] if why_none else []
    if rules is None or record.status is Status.NOT_AN_ELO:
        steps = [step(say("Keine Auswertung", "No evaluation"), "", *verdict)]
    elif record.factor is None:
        steps = [_games(record, say), _initial(record, rules, say, verdict)]
    elif record.status is Status.UNCHANGED:
        steps = [_games(record, say)]
    else:
        steps = [
            _games(record, say),
            _expectation(record, rules, say),
            _factor(record, record.factor, rules, say),
            _change(record, say, verdict),
        ]
    return f'<ol class="steps">{"".join(steps)}{_ratable(say)}</ol>'


def _hundredths(value: int | None, say: Language) -> str:
    return say.number((value or 0) / 100, 2)


def _games(record: EloRecord, say: Language) -> str:
    counted, total, points = record.counted, len(record.games), say.points(record.halves)
    return step(
        say("Gewertete Partien", "Counted games"),
        "8.3.1" if record.old else "7.1.4",
        say(
            "Es zählen gespielte Partien gegen Gegner mit Elo: "
            f"hier {counted} von {total}. Punkte daraus: {points}.",
            "Played games against rated opponents count: "
            f"here {counted} of {total}. Points from them: {points}.",
        ),
        *map(say.text, record.left_out),
    )


def _expectation(record: EloRecord, rules: EloRules, say: Language) -> str:
    games = [game for game in record.games if game.counted]
    each = "; ".join(f"{game.opponent}: {_hundredths(game.expected, say)}" for game in games)
    total = _hundredths(record.expected_hundredths, say)
    paragraphs = [
        say(
            f"Die Tabelle nennt zu jedem Abstand die erwarteten Punkte. Gegen {each}. "
            f"Zusammen <b>{total}</b>.",
            f"The table gives the expected score for each rating gap. Against {each}. "
            f"Together <b>{total}</b>.",
        )
    ]
    limit, exempt = rules.gap_limit, rules.no_gap_limit_from
    if any(abs(game.difference or 0) > limit for game in games):
        paragraphs.append(
            say(
                f"Ab Elo {exempt} zählt auch ein Abstand über {limit} voll.",
                f"From Elo {exempt}, a gap above {limit} counts in full.",
            )
        )
    elif any(game.difference != (record.old or 0) - (game.opponent or 0) for game in games):
        paragraphs.append(
            say(
                f"Ein Abstand über {limit} zählt als {limit}.",
                f"A gap above {limit} counts as {limit}.",
            )
        )
    return step(say("Erwartung", "Expected score"), "8.1.2, 8.3.1", *paragraphs)


def _factor(record: EloRecord, k: Factor, rules: EloRules, say: Language) -> str:
    top, junior, age = rules.top_rating, rules.junior_rating, rules.junior_age
    games, limit = rules.newcomer_games, rules.k_times_games_limit
    why = {
        Basis.STATED: say("wie angegeben", "as stated"),
        Basis.TOP: say(f"weil Elo {top} einmal erreicht war", f"as Elo {top} was once reached"),
        Basis.JUNIOR: say(
            f"bis zum Ende des Jahres des {age}. Geburtstags, solange {junior} nie erreicht war",
            f"through the year of the {age}th birthday, as long as {junior} was never reached",
        ),
        Basis.NEWCOMER: say(
            f"bis {games} Partien gewertet sind", f"until {games} games have been rated"
        ),
        Basis.STANDARD: say(
            f"der Normalfall nach {games} Partien und unter Elo {top}",
            f"the usual case after {games} games and below Elo {top}",
        ),
    }[k.basis]
    paragraphs = [f"K = <b>{k.listed}</b>, {why}.", *map(say.text, record.assumptions)]
    if k.used != k.listed:
        paragraphs.append(
            say(
                f"K mal Partien darf in einem Monat {limit} nicht übersteigen. "
                f"Bei {record.counted} Partien gilt deshalb K = <b>{k.used}</b>.",
                f"K times the games may not exceed {limit} in a month. "
                f"With {record.counted} games, K = <b>{k.used}</b> applies.",
            )
        )
    return step(say("K-Faktor", "K factor"), "8.3.3", *paragraphs)


def _change(record: EloRecord, say: Language, verdict: list[str]) -> str:
    change = say.signed((record.change_hundredths or 0) / 100, 2)
    expected = _hundredths(record.expected_hundredths, say)
    return step(
        say("Neue Elo", "New Elo"),
        "8.3.2, 8.3.4",
        f"{record.k} · ({say.points(record.halves)} − {expected}) = {change}. "
        + say(
            f"Gerundet wird aus {record.old} also <b>{record.computed}</b>.",
            f"Rounded, {record.old} becomes <b>{record.computed}</b>.",
        ),
        *verdict,
        say(
            "Die FIDE rechnet monatlich ab und rundet je Monat einmal. Hier gelten alle Partien "
            "als die eines Monats. Gab es im selben Monat weitere, gehören sie mit in die Liste.",
            "FIDE rates by the month and rounds once a month. Here all games are taken as those "
            "of one month. Any others of the same month belong in the list too.",
        ),
    )


def _initial(record: EloRecord, rules: EloRules, say: Language, verdict: list[str]) -> str:
    paragraphs = []
    if steps := record.initial:
        draws, opponent = rules.initial_draws, rules.initial_opponent
        average, share = say.number(steps.average, 1), _hundredths(steps.share, say)
        difference = say.signed(steps.difference)
        paragraphs.append(
            say(
                f"Dazu kommen {draws} gedachte Remis gegen {opponent}. Der Gegnerschnitt ist dann "
                f"{average} und der Punkteanteil {share}, wofür die Tabelle {difference} nennt. "
                f"Das ergibt <b>{steps.rating}</b>.",
                f"{draws} fictitious draws against {opponent} are added. The opponents then "
                f"average {average} and the share of points is {share}, for which the table "
                f"gives {difference}. That makes <b>{steps.rating}</b>.",
            )
        )
        if steps.rating != record.computed:
            paragraphs.append(
                say(
                    f"Eine erste Elo ist höchstens <b>{record.computed}</b>.",
                    f"An initial rating is at most <b>{record.computed}</b>.",
                )
            )
    return step(
        say("Erste Elo", "Initial rating"),
        "8.1.1, 8.2",
        *paragraphs,
        *verdict,
        say(
            "Frühere Partien gegen Gegner mit Elo zählen mit und gehören in die Liste, "
            "außer denen eines ersten Turniers ohne Punkt.",
            "Earlier games against rated opponents count too and belong in the list, "
            "except those of a first event without a point.",
        ),
    )


def _ratable(say: Language) -> str:
    return step(
        say("Welche Partien die FIDE wertet", "Which games FIDE rates"),
        "1.1",
        say(
            "Nur Turniere, die bei der FIDE angemeldet sind, mit mindestens 60 Minuten je Spieler "
            "für 60 Züge. Hat einer der beiden Elo 1800 oder mehr, müssen es 90 Minuten sein, "
            "ab 2400 sogar 120. Das kann pydwz nicht prüfen. Elo und DWZ lassen sich nicht "
            "ineinander umrechnen.",
            "Only events registered with FIDE, with at least 60 minutes a player for 60 moves. "
            "If either player is rated 1800 or more it must be 90 minutes, and from 2400 it must "
            "be 120. pydwz cannot check that. No formula converts between Elo and DWZ.",
        ),
    )
