"""Made-up events, and each as the programs write it, after the layouts in docs/formats.md."""

import csv
import io
import random
from dataclasses import replace
from datetime import date
from html import escape

from pydwz.model import Game, Player, Tournament

SURNAMES = [
    *("Müller", "Groß", "Öztürk", "Lindner", "Nguyen", "Schröder"),
    *("Faber", "Weiß", "Petrov", "Adler", "Brandt", "Dörr"),
]
FORENAMES = ["Mia", "Uwe", "Lea", "Tom", "Zoë", "Jan", "Ida", "Kai", "Eva", "Anna", "Jörg"]
END = date(2026, 12, 1)


def name(number):
    rest, surname = divmod(number, len(SURNAMES))
    rest, forename = divmod(rest + number, len(FORENAMES))
    tail = "".join(chr(ord("a") + int(digit)) for digit in str(number)) if number > 11 else ""
    return f"{SURNAMES[surname]}{tail}, {FORENAMES[forename]}"


def swiss(players=9, rounds=5, seed=1):
    """Random pairings, with unrated players, forfeits and, for an odd field, byes."""
    rng = random.Random(seed)
    field = [
        Player(
            str(n),
            name(n - 1),
            dwz=None if n % 7 == 0 else rng.randint(1200, 2300),
            born=rng.randint(1950, 2016),
            club=f"SC Beispiel {1900 + n % 4}",
        )
        for n in range(1, players + 1)
    ]
    # The circle method, so that no pair meets twice.
    seats = [player.id for player in field] + [None] * (players % 2)
    rng.shuffle(seats)
    games = []
    for round_ in range(1, rounds + 1):
        for board in range(len(seats) // 2):
            white, black = seats[board], seats[-1 - board]
            if None in (white, black):
                games.append(Game(white or black, None, "+:-", round_))
            else:
                result = rng.choices(["1:0", "½:½", "0:1", "+:-", "-:+"], [8, 5, 7, 1, 1])[0]
                games.append(Game(white, black, result, round_))
        seats.insert(1, seats.pop())
    return Tournament(tuple(field), tuple(games), END, "Open von Musterstadt")


def pending(event, from_round):
    games = (
        replace(game, result=None) if game.round >= from_round and game.black else game
        for game in event.games
    )
    return replace(event, games=tuple(games))


def outcomes(event):
    """Who scored what against whom, whatever the ids, colours and order."""
    names = {player.id: player.name for player in event.players}
    return sorted(
        sorted(zip((names[g.white], names[g.black]), (g.result or "?:?")[::2], strict=True))
        for g in event.games
        if g.white and g.black
    )


def rounds_of(event):
    """For each id and round: opponent, whether White, and the own sign or ''."""
    cells = {player.id: {} for player in event.players}
    for game in event.games:
        white, black = game.result[::2] if game.result else ("", "")
        cells[game.white][game.round] = game.black, True, white
        if game.black:
            cells[game.black][game.round] = game.white, False, black
    last = max(game.round for game in event.games)
    return {id_: [told[n] for n in range(1, last + 1)] for id_, told in cells.items()}


def points_of(rounds):
    return sum({"1": 1, "+": 1, "½": 0.5}.get(sign, 0) for _, _, sign in rounds)


def progress(event, column="DWZ"):
    def cell(opponent, is_white, sign):
        if opponent is None:
            return "+"
        return f"{opponent}/{sign}" if sign in ("+", "-") else opponent + "sw"[is_white] + sign

    cells = rounds_of(event)
    points = {id_: str(points_of(told)) for id_, told in cells.items()}
    rounds = [str(n + 1) for n in range(len(cells["1"]))]
    return [["Nr.", "Teilnehmer", column, *rounds, "Punkte", "Buchh"]] + [
        [p.id, p.name, str(p.dwz or ""), *(cell(*told) for told in cells[p.id]), points[p.id], "11"]
        for p in event.players
    ]


def cross_table(event):
    ids = [player.id for player in event.players]
    rows = [["Nr.", "Teilnehmer", "NWZ", *ids, "Punkte"]]
    for player, told in zip(event.players, rounds_of(event).values(), strict=True):
        signs = {opponent: sign for opponent, _, sign in told} | {player.id: "**"}
        cells = [*(signs.get(n, "") for n in ids), str(points_of(told))]
        rows.append([player.id, player.name, str(player.dwz or ""), *cells])
    return rows


def participants(event):
    return [["TlnNr", "Teilnehmer", "Titel", "ELO", "NWZ", "Verein/Ort", "Land", "Geburt"]] + [
        [p.id, p.name, "", "", str(p.dwz or ""), p.club, "GER", str(p.born)] for p in event.players
    ]


def pairing_list(event, round_):
    names = {player.id: player.name.replace(", ", ",")[:16] for player in event.players}
    side = ["TNr", "Teilnehmer", "Tite", "Punkte"]
    rows = [[f"Paarungsliste der {round_}. Runde"], ["Tisch", *side, "-", *side, "Ergebnis", "At"]]
    for board, game in enumerate((game for game in event.games if game.round == round_), 1):
        white = [game.white, names[game.white], "", "(1½)"]
        black = [game.black or "", names.get(game.black, "spielfrei"), "", "()"]
        rows.append([str(board), *white, "-", *black, (game.result or ":").replace(":", " - "), ""])
    return rows


def delimited(rows, delimiter="\t"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def html(rows, title="Open von Musterstadt"):
    lines = ("".join(f"<TD>{escape(c).replace(' ', '&nbsp;')}</TD>" for c in row) for row in rows)
    return (
        f"<H2>{title}</H2>\n<TABLE>\n"
        + "".join(f"<TR>{line}</TR>\n" for line in lines)
        + "</TABLE>"
    )


def aligned(rows):
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)) for row in rows)


def collapsed(rows):
    return "\n".join(" ".join(filter(None, row)) for row in rows)


def xlsx(rows):
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Open von Musterstadt"])
    book.active.append([])
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def trf(event, national=True):
    lines = [f"012 {event.name}", f"052 {event.end:%Y/%m/%d}"]
    for player, told in zip(event.players, rounds_of(event).values(), strict=True):
        games = "".join(
            f"  {opponent:>4} {'bw'[is_white]} {sign.replace('½', '=') or ' '}"
            if opponent
            else "  0000 - U"
            for opponent, is_white, sign in told
        )
        lines.append(
            f"001 {player.id:>4} m    {player.name:33} {player.elo or '':4} GER {'':11} "
            f"{player.born}/00/00  0.0 {player.id:>4}{games}"
        )
    if national:
        lines += [f"GER {p.id:>4}      {'':33} {p.dwz:4}" for p in event.players if p.dwz]
    return "\n".join(lines) + "\n"


def swi(event):
    ruler = " ttt. rrr " + "n" * 32 + " " + "v" * 32
    lines = [event.name, "", f"ES {len(event.players):3}  5  1", ruler]
    for player, told in zip(event.players, rounds_of(event).values(), strict=True):
        games = "".join(
            f"{sign.replace('½', 'R') or ' '}{':' if sign in ('+', '-') else 'BW'[is_white]}"
            f"{opponent or '':>3} "
            for opponent, is_white, sign in told
        )
        start = f" {player.id:>3}. 999 {player.name:32} {player.club:32} GER"
        lines.append(f"{start:102}{player.born:<8} {'':4} {player.dwz or '':4}{'':14}{games}")
    lines += ["###", f"Datum(S):   01.09.2026           Datum(E):   {event.end:%d.%m.%Y}"]
    return "\r\n".join(lines).encode("cp850")


def swt(event, spare_slots=0):
    def put(block, offset, value):
        raw = value.to_bytes(2, "little") if isinstance(value, int) else value.encode("cp1252")
        block[offset : offset + len(raw)] = raw

    cells = rounds_of(event)
    players, rounds = list(event.players), len(cells["1"])
    dummy = str(len(players) + 1)
    if len(players) % 2:
        players.append(Player(dummy, "spielfrei"))
        cells[dummy] = [(None, False, "")] * rounds
    header, pairings, cards = bytearray(13384), bytearray(), bytearray()
    facts = {1: rounds, 5: rounds, 7: len(players), 245: event.name, 600: 1, 609: 883}
    for offset, value in {**facts, 1076: f"{event.end:%d.%m.%Y}"}.items():
        put(header, offset, value)
    for player in players:
        for opponent, is_white, sign in cells[player.id]:
            pairing = bytearray(19)
            pairing[8] = (1 if is_white else 3) + (opponent is None)
            put(pairing, 9, int(opponent or dummy))
            pairing[11] = {"": 0, "0": 1, "-": 1, "½": 2, "1": 3, "+": 3}[sign]
            pairing[15] = 0x22 if sign in ("+", "-") else 0
            pairings += pairing
        pairings += bytes(19 * spare_slots)
        card = bytearray(655)
        texts = {0: player.name + "\0left over", 33: player.club, 75: str(player.dwz or "")}
        for offset, value in {
            **texts,
            128: f"{player.born or ''}0101",
            217: int(player.id),
        }.items():
            put(card, offset, value)
        cards += card
    return bytes(header + pairings + cards)


def pgn(event):
    players = {player.id: player for player in event.players}
    spelled = {"1:0": "1-0", "+:-": "1-0", "0:1": "0-1", "-:+": "0-1", "½:½": "1/2-1/2", None: "*"}
    texts = []
    for game in (game for game in event.games if game.black):
        tags = {"Event": event.name, "Date": f"{event.end:%Y.%m.%d}", "Round": f"{game.round}.1"}
        for colour, id_ in (("White", game.white), ("Black", game.black)):
            tags |= {colour: players[id_].name, f"{colour}DWZ": players[id_].dwz or "?"}
        tags["Result"] = result = spelled[game.result]
        moves = "1. e4 {a [White] note} e5 2. Nf3 " if game.played else ""
        texts.append(
            "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves}{result}\n"
        )
    return "\n".join(texts)


def xml(event):
    def element(tag, **children):
        inner = "".join(f"<{key}>{escape(str(value))}</{key}>" for key, value in children.items())
        return f"<{tag}>{inner}</{tag}>\n"

    players = games = ""
    for player in event.players:
        surname, forename = player.name.split(", ")
        fields = {"surname": surname, "forename": forename, "dobYear": player.born}
        players += element("player", tournamentPlayerNumber=player.id, **fields)
    for game in event.games:
        white, black = game.result.replace("½", "0.5").split(":")
        other = (
            {"tournamentPlayerNumberBlack": game.black}
            if game.black
            else {"noneBlackPlayer": "true"}
        )
        sides = {"tournamentPlayerNumberWhite": game.white, **other}
        games += element("game", round=game.round, **sides, pointWhite=white, pointBlack=black)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<DSB_DWZ_TournamentReport xmlns="http://www.schachbund.de/XMLSchema" version="2.5">\n'
        + element("tournament", label=event.name, tournamentType="SW", endDate=event.end)
        + f"<players>{players}</players><games>{games}</games></DSB_DWZ_TournamentReport>"
    )


LIST_HEADER = [
    *("ID", "ZPS", "Mitgliedsnummer", "Status", "Name,Vorname", "Geschlecht", "Spielberechtigung"),
    *("Geburtsjahr", "Letzte Auswertung", "DWZ", "Index", "FIDE-Elozahl", "FIDE-Titel", "FIDE-ID"),
    *("FIDE-Land", "Vorname", "Nachname"),
]


def member(id_, full_name, born, dwz, index, club="12345", number=1, week=202630, fide_id=""):
    surname, forename = full_name.split(", ")
    who = [id_, club, number, "A", f"{surname},{forename}", "M", "D", born]
    return [*who, week, dwz or "", index or "", "", "", fide_id, "GER", forename, surname]


def dsb_list(event, strangers=0):
    """The event's players with index 3, among any number of others."""
    rows = [member(f"NU{p.id}", p.name, p.born, p.dwz, p.dwz and 3) for p in event.players]
    rows += [
        member(
            f"NU{n}",
            name(n),
            1940 + n % 80,
            1100 + n % 1200,
            1 + n % 90,
            str(10000 + n // 40),
            n % 40,
        )
        for n in range(100_000, 100_000 + strangers)
    ]
    return delimited([LIST_HEADER, *rows], ",").encode("cp1252")


def every_format(event):
    """Name and content of each file that tells the whole event."""
    table = progress(event)
    return {
        "progress.txt": delimited(table).encode(),
        "progress.csv": delimited(table, ";").encode("cp1252"),
        "progress.html": html(table).encode("utf-8-sig"),
        "progress.xlsx": xlsx(table),
        "aligned.txt": aligned(table).encode("utf-16"),
        "collapsed.txt": collapsed(table).encode(),
        "cross.csv": delimited(cross_table(event), ",").encode(),
        "cross.txt": aligned(cross_table(event)).encode(),
        "event.trf": trf(event).encode(),
        "event.swi": swi(event),
        "event.swt": swt(event),
    }
