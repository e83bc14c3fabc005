"""The report that is uploaded to the DSB (DSB_DWZ_TournamentReport 2.5). It holds no DWZ."""

from __future__ import annotations

from xml.etree import ElementTree

from pydwz.formats import pace
from pydwz.formats.matches import with_matches
from pydwz.formats.reading import Reading, check_games, check_players, within
from pydwz.model import ROUNDS, Game, Plan, Player, System, Tournament
from pydwz.notation import cells, names, results
from pydwz.notation.account import Reason, SetAside
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

COMPUTER = "###COMPUTER###"
_SYSTEMS = {"W": System.SWISS, "R": System.ROUND_ROBIN, "C": System.CUP}
_ELO_AT_THE_END = Text(
    "Die Elo in der XML-Datei gilt zum Turnierende und dient nicht als Startwert.",
    "The Elo in the XML file is that at the event's end, and nobody starts from it.",
)


def read(text: str) -> Reading:
    # Entities can unfold to any size, and the schema has no use for them.
    if "<!ENTITY" in text:
        raise refusal(
            "Die XML-Datei darf keine Entitäten definieren.", "XML may not define entities."
        )
    check_games(text.count("game>") // 2)
    try:
        root = ElementTree.fromstring(text.strip())
    except (ElementTree.ParseError, ValueError) as error:
        raise refusal(
            f"Die XML-Datei ist beschädigt ({error}).", f"The XML file is damaged ({error})."
        ) from None
    events, people, pairings = (
        root.findall(f".//{{*}}{tag}") for tag in ("tournament", "player", "game")
    )
    check_players(len(people))
    check_games(len(pairings))
    event = _fields(events[0]) if events else {}
    is_team_event = event.get("tournamentType", "").startswith("T")
    players = []
    set_aside = _strays(root)
    for number, element in enumerate(people, 1):
        try:
            players.append(_player(_fields(element), is_team_event))
        except InputError as error:
            raise within(f"<player> {number}", error) from None
    games, problems = _games(pairings, {player.id: player for player in players}, set_aside)
    if root.find(".//{*}fideRating") is not None:
        set_aside.append(_aside("<fideRating>", Reason.DETAIL))
        problems.append(_ELO_AT_THE_END)
    name, control = event.get("label", ""), event.get("timecontrol", "")
    end, rounds = cells.day(event.get("endDate", "")), cells.whole(event.get("rounds", ""))
    system = _SYSTEMS.get(event.get("tournamentType", "")[1:2])
    tournament = Tournament(
        tuple(players),
        tuple(games),
        end,
        name,
        start=cells.day(event.get("startDate", "")),
        time_control=control,
        pace=pace.of(control, name),
        plan=Plan(system, rounds=rounds if rounds in ROUNDS else None, end_stated=bool(end)),
    )
    return Reading(with_matches(tournament), tuple(problems), set_aside=tuple(set_aside))


def _aside(place: str, reason: Reason, text: str = "") -> SetAside:
    return SetAside(Text(place, place), text, reason)


def _strays(root: ElementTree.Element) -> list[SetAside]:
    """Among the players and games, anything else would be one of them lost."""
    for kind in ("player", "game"):
        for element in root.findall(f".//{{*}}{kind}s/*"):
            if (tag := shortened(element.tag.rpartition("}")[2])) != kind:
                raise refusal(
                    f"In <{kind}s> steht <{tag}> statt <{kind}>.",
                    f"<{kind}s> holds <{tag}> in place of <{kind}>.",
                )
    others = [tag for tag in _fields(root) if tag not in ("tournament", "players", "games")]
    return [_aside(f"<{shortened(tag)}>", Reason.DETAIL) for tag in others]


def _games(
    pairings: list[ElementTree.Element], players: dict[str, Player], set_aside: list[SetAside]
) -> tuple[list[Game], list[Text]]:
    games, problems = [], []
    told: dict[tuple[object, ...], tuple[int, Game]] = {}
    for number, element in enumerate(pairings, 1):
        place = f"<game> {number}"
        try:
            game = _game(_fields(element))
        except InputError as error:
            raise within(place, error) from None
        if game is None:
            set_aside.append(_aside(place, Reason.BYE))
            continue
        first, known = told.setdefault(
            (game.white, game.black, game.round, game.date), (number, game)
        )
        if first != number and game.white in players and game.black in players:
            pair = f"{players[game.white].label} – {players[game.black].label}"
            if known != game:
                raise refusal(
                    f"{place}: {pair} steht in <game> {first} mit einem anderen Ergebnis.",
                    f"{place}: {pair} has another result in <game> {first}.",
                )
            set_aside.append(_aside(place, Reason.REPEAT, pair))
            problems.append(
                Text(
                    f"{place} wiederholt <game> {first} ({pair}) und zählt nicht noch einmal.",
                    f"{place} repeats <game> {first} ({pair}) and does not count again.",
                )
            )
        else:
            games.append(game)
    return games, problems


def _fields(element: ElementTree.Element) -> dict[str, str]:
    return {child.tag.rpartition("}")[2]: " ".join((child.text or "").split()) for child in element}


def _player(fields: dict[str, str], is_team_event: bool) -> Player:
    name, year = names.name_and_year(f"{fields.get('surname', '')},{fields.get('forename', '')}")
    return Player(
        id=cells.identifier(fields.get("tournamentPlayerNumber", "")),
        name=name,
        born=cells.birth_year(fields.get("dobYear") or fields.get("dobDate", "")) or year,
        club=fields.get("club", ""),
        team=fields.get("club", "") if is_team_event else "",
        dsb_id=cells.identifier(fields.get("dsbId", "")),
        fide_id=cells.identifier(fields.get("fideId", "")),
        club_code=cells.identifier(fields.get("vkz", "")),
        member_no=cells.identifier(fields.get("numberClubMember", "")),
        computer=COMPUTER in name,
        dwz_unknown=COMPUTER not in name,
    )


def _game(fields: dict[str, str]) -> Game | None:
    white, black = _side(fields, "White"), _side(fields, "Black")
    if white is None and black is None:
        return None
    result = results.result(f"{fields.get('pointWhite', '')}:{fields.get('pointBlack', '')}")
    round_, day = cells.whole(fields.get("round", "")), cells.day(fields.get("date", ""))
    return Game(white, black, result, round_ or None, date=day)


def _side(fields: dict[str, str], colour: str) -> str | None:
    tag = f"tournamentPlayerNumber{colour}"
    if not fields.get(tag) and f"none{colour}Player" not in fields:
        raise refusal(f"<{tag}> fehlt.", f"<{tag}> is missing.")
    return cells.identifier(fields.get(tag, "")) or None
