"""The report that is uploaded to the DSB (DSB_DWZ_TournamentReport 2.5). It holds no DWZ."""

from __future__ import annotations

from xml.etree import ElementTree

from pydwz.formats.reading import Reading, check_games, check_players, within
from pydwz.model import Game, Player, Tournament
from pydwz.notation import cells, names, results
from pydwz.text import InputError, refusal

COMPUTER = "###COMPUTER###"


def read(text: str) -> Reading:
    # Entities can unfold to any size, and the schema has no use for them.
    if "<!ENTITY" in text:
        raise refusal(
            "Die XML-Datei darf keine Entitäten definieren.", "XML may not define entities."
        )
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
    players: list[Player] = []
    games: list[Game] = []
    try:
        for element in people:
            players.append(_player(_fields(element), is_team_event))
        for element in pairings:
            if game := _game(_fields(element)):
                games.append(game)
    except InputError as error:
        is_player = len(players) < len(people)
        place = f"<player> {len(players) + 1}" if is_player else f"<game> {len(games) + 1}"
        raise within(place, error) from None
    end = cells.day(event.get("endDate", ""))
    return Reading(Tournament(tuple(players), tuple(games), end, event.get("label", "")))


def _fields(element: ElementTree.Element) -> dict[str, str]:
    return {child.tag.rpartition("}")[2]: " ".join((child.text or "").split()) for child in element}


def _player(fields: dict[str, str], is_team_event: bool) -> Player:
    name = names.person(f"{fields.get('surname', '')},{fields.get('forename', '')}")
    return Player(
        id=cells.identifier(fields.get("tournamentPlayerNumber", "")),
        name=name,
        born=cells.birth_year(fields.get("dobYear") or fields.get("dobDate", "")),
        elo=cells.rating(fields.get("fideRating", "")),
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
    white, black = (
        cells.identifier(fields.get(f"tournamentPlayerNumber{colour}", "")) or None
        for colour in ("White", "Black")
    )
    if white is None and black is None:
        return None
    result = results.result(f"{fields.get('pointWhite', '')}:{fields.get('pointBlack', '')}")
    return Game(white, black, result, cells.whole(fields.get("round", "")) or None)
