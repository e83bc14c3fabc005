"""Files of a league in which SC Ulm plays, and of events without teams."""

SQUADS = {
    "SC Ulm": ("Adler, Mia", "Brandt, Ben"),
    "SC Ulm II": ("Celik, Can", "Dorn, Dana"),
    "SF Aalen": ("Eck, Eva", "Falk, Fritz"),
    "TSV Biberach 3": ("Gans, Gerd", "Hase, Hanna"),
}
ULM = ["Adler, Mia", "Brandt, Ben", "Celik, Can", "Dorn, Dana"]


def league(title="Bezirksliga", day="04.10.2026", **squads):
    teams = list((squads or SQUADS).items())
    rows = [
        f"1;{day};{home};{away};{board};{white};1700;{black};1600;1:0"
        for (home, whites), (away, blacks) in zip(teams[::2], teams[1::2], strict=True)
        for board, (white, black) in enumerate(zip(whites, blacks, strict=True), 1)
    ]
    return "\n".join([title, "Runde;Datum;Heim;Gast;Brett;Weiß;DWZ;Schwarz;DWZ;Ergebnis", *rows])


def singles(title, day, *rounds):
    rows = [
        f"{number};{day};{white};1700;{black};1600;1:0"
        for number, (white, black) in enumerate(rounds, 1)
    ]
    return "\n".join([title, "Runde;Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis", *rows])
