"""What a result says of its assumptions and gaps."""

from __future__ import annotations

from typing import Literal

from pydwz.dwz.rules import Rules
from pydwz.dwz.solver import MAX_PASSES
from pydwz.model import Player
from pydwz.text import Text

ASSUMPTIONS: dict[Literal["index", "born"], Text] = {
    "index": Text("Kein Index angegeben: 11+ angenommen.", "No index given: 11+ assumed."),
    "born": Text(
        "Kein Geburtsjahr angegeben: erwachsen (ab 26) angenommen.",
        "No year of birth given: adult (26 or older) assumed.",
    ),
}
UNKNOWN = Text(
    "Die Quelle nennt keine DWZ, deshalb gibt es keine neue.",
    "The source gives no DWZ, so there is no new one.",
)
NON_MEMBER = Text(
    "Kein Mitglied: Die Zahl wird berechnet, aber nicht gespeichert.",
    "Not a member: the rating is computed but not kept.",
)
UNBOUNDED = Text(
    "Schätzung: Die Neulinge haben nur untereinander Punkte abgegeben. Das regelt die "
    "Wertungsordnung nicht; gerechnet ist mit einem fiktiven Remis.",
    "Estimate: the newcomers dropped points only to each other. The rules do not cover that; "
    "a fictitious draw was added.",
)
UNSETTLED = Text(
    f"Schätzung: Die Iteration kam in {MAX_PASSES} Durchgängen nicht zur Ruhe.",
    f"Estimate: the iteration did not settle in {MAX_PASSES} passes.",
)
CARRIED_UPLIFTED = Text(
    "Restpartien von vor dem 8. Juni 2026 zählen hier mit angehobenen Gegnerzahlen. Ob der DSB "
    "sie angehoben hat, ist nicht bekannt; sonst läge die erste DWZ niedriger.",
    "Games carried from before 8 June 2026 count here at uplifted ratings. Whether the DSB "
    "uplifted them is not known; if not, the first DWZ would be lower.",
)
OPPONENT_UNKNOWN = Text(
    "Unvollständig: Die DWZ eines Gegners ist nicht bekannt, die Partie fehlt in der Rechnung.",
    "Incomplete: an opponent's DWZ is not known, and that game is left out.",
)


def elo_for_dwz(player: Player, rules: Rules) -> Text:
    return Text(
        f"Ab DWZ {rules.elo_from} galt vor dem 8. Juni 2026 in der Regel die Elo als Ausgangswert: "
        f"Gerechnet ist mit {player.elo} statt {player.dwz}.",
        f"Before 8 June 2026, a player from DWZ {rules.elo_from} as a rule started from the Elo: "
        f"{player.elo} is taken in place of {player.dwz}.",
    )
