"""The calculator's fixed explanations: how to type, what it cannot know, and the terms."""

from __future__ import annotations

from functools import cache

from pydwz.text import Language, Text

SHORTHAND = {
    "2344g 2238r 1949v": Text("gewonnen, remis, verloren", "won (g), drawn (r), lost (v)"),
    "2344+ 2238= 1949-": Text("dasselbe mit Zeichen", "the same with signs"),
    "2344 1, 2238 ½, 1949 0": Text(
        "dasselbe mit Punkten; ein einzelnes + oder - heißt dann kampflos",
        "the same with points; a lone + or - is then a forfeit",
    ),
    "og or ov": Text("gegen einen Gegner ohne DWZ", "against an unrated opponent"),
    "1500k": Text("kampflos, zählt nicht", "a forfeit, which does not count"),
    "1800": Text("noch ohne Ergebnis", "no result yet"),
    "1750/1820g": Text("Gegner mit DWZ und Elo", "an opponent with DWZ and Elo"),
}
GLOSSARY = {
    Text("DWZ", "DWZ"): Text(
        "Deutsche Wertungszahl, das Maß des Deutschen Schachbunds für die Spielstärke.",
        "Deutsche Wertungszahl, the German Chess Federation's measure of playing strength.",
    ),
    Text("Index", "Index"): Text(
        "Die Zahl hinter dem Strich: wie oft du schon ausgewertet wurdest.",
        "The number after the hyphen: how often you have been rated.",
    ),
    Text("W und We", "W and We"): Text(
        "Deine Punkte und die Punkte, die bei deiner DWZ zu erwarten waren.",
        "Your points, and the points expected at your DWZ.",
    ),
    Text("P(D)", "P(D)"): Text(
        "Die erwarteten Punkte in einer Partie, beim Abstand D zum Gegner.",
        "The expected score in one game, at a gap D to the opponent.",
    ),
    Text("K", "K"): Text(
        "Der Entwicklungskoeffizient: so viel DWZ ist ein Punkt über der Erwartung wert.",
        "The development coefficient: what a point above expectation is worth in DWZ.",
    ),
    Text("Leistung", "Performance"): Text(
        "Die DWZ, zu der dein Ergebnis genau passt. Es gibt sie ab fünf Partien.",
        "The DWZ that your result fits exactly. It needs five games.",
    ),
    Text("Restpartien", "Carried games"): Text(
        "Partien, die noch nicht für eine erste DWZ gereicht haben. Sie gelten zwei Jahre.",
        "Games that were not yet enough for a first DWZ. They last two years.",
    ),
    Text("Sonderwertung", "Sonderwertung"): Text(
        "Wer über 300 Punkte besser spielt als seine DWZ, zählt für die Gegner mit der Leistung.",
        "Whoever performs over 300 points above their DWZ counts for opponents at the performance.",
    ),
    Text("Anhebung", "Uplift"): Text(
        "Am 8. Juni 2026 wurden alle DWZ bis 2110 einmalig angehoben.",
        "On 8 June 2026 every DWZ up to 2110 was raised, once.",
    ),
}


def _terms(pairs: dict[str, str]) -> str:
    items = "".join(f"<dt>{term}</dt><dd>{meaning}</dd>" for term, meaning in pairs.items())
    return f'<dl class="terms">{items}</dl>'


@cache
def guide(say: Language) -> dict[str, str]:
    """HTML for three regions of the page."""
    typing = say(
        "Mit der Tastatur: Zahl, Enter, dann 1, 5 oder 0 (k für kampflos). Ganze Listen und "
        "Spalten aus einer Tabelle kannst du in ein Gegnerfeld tippen oder einfügen:",
        "By keyboard: rating, Enter, then 1, 5 or 0 (k for a forfeit). You can type or paste "
        "whole lists, and columns from a spreadsheet, into an opponent's field:",
    )
    limits = say(
        "<p>Zwei Dinge hängen von den übrigen Partien deiner Gegner ab:</p><ul>"
        "<li>Ein Gegner ohne DWZ kann im Turnier seine <b>erste DWZ</b> bekommen. Dann zählt die "
        "Partie doch. Trag diese Zahl als seine DWZ ein.</li>"
        "<li>Liegt die Leistung eines Gegners über 300 Punkte über seiner DWZ, gilt die "
        "<b>Sonderwertung</b>. Trag dann seine Leistung ein, wenn du selbst schon eine DWZ hast."
        '</li></ul><p>Beides findet die <a href="#view=tournament">Turnierauswertung</a> von '
        "selbst, wenn du dort die Tabelle einfügst.</p>",
        "<p>Two things depend on your opponents' other games:</p><ul>"
        "<li>An unrated opponent may earn a <b>first DWZ</b> in the event. The game then counts "
        "after all. Enter that number as their DWZ.</li>"
        "<li>If an opponent performs over 300 points above their DWZ, the <b>Sonderwertung</b> "
        "applies. Enter their performance instead, if you have a DWZ yourself.</li></ul>"
        '<p>The <a href="#view=tournament">tournament view</a> finds both by itself if you paste '
        "the table there.</p>",
    )
    examples = {f"<code>{code}</code>": say.text(meaning) for code, meaning in SHORTHAND.items()}
    return {
        "typing": f"<p>{typing}</p>{_terms(examples)}",
        "limits": limits,
        "glossary": _terms({say.text(term): say.text(text) for term, text in GLOSSARY.items()}),
    }
