"""The explanation for lay readers, the model, and its limits."""

from __future__ import annotations

from pydwz.text import Language, Text

CHAPTERS = {
    Text("Warum sinken Wertungszahlen?", "Why do ratings deflate?"): (
        Text(
            "Was du gewinnst, verliert dein Gegner: Partien verteilen Punkte nur um. Ein Kind "
            "steigt mit 1100 ein, lernt dazu und hört Jahre später mit 1600 auf. Die 500 Punkte "
            "hat es den anderen abgenommen, und die sind nicht schlechter geworden.",
            "What you win, your opponent loses: games only move points around. A child starts at "
            "1100, learns, and stops years later at 1600. Those 500 points came from the others, "
            "who got no worse.",
        ),
        Text(
            "So sinkt mit der Zeit die Zahl, die man für dieselbe Stärke bekommt. Das ist "
            "Deflation. Die <b>Drift</b> misst, wie weit sich DWZ und Stärke trennen.",
            "Over time, the same strength earns a lower and lower number. That is deflation. The "
            "<b>drift</b> measures how far rating and strength move apart.",
        ),
    ),
    Text("Was tun die Korrekturen?", "What do the corrections do?"): (
        Text(
            "<b>Erfolgsaufschlag:</b> Wer seine Erwartung erreicht, wird mit größerem K gewertet. "
            "Bis 20 Jahre macht das viel aus, danach nur unter 1600 und wenig.",
            "<b>Success bonus:</b> whoever meets the expectation is rated with a larger K. Up to "
            "the age of 20 that matters a lot; later only below 1600, and little.",
        ),
        Text(
            "<b>Bremsfaktor:</b> Unter 1600 kostet ein schlechtes Turnier weniger.",
            "<b>Brake:</b> below 1600, a bad tournament costs less.",
        ),
        Text(
            "<b>Zuschlag zur Erst-DWZ:</b> Neue starten etwas über ihrer Leistung, nämlich um 8 % "
            "des Abstands zu 2000.",
            "<b>Lift of first ratings:</b> newcomers start a little above their performance, by "
            "8 % of its distance from 2000.",
        ),
        Text(
            "<b>Untergrenze und Mindest-Erst-DWZ:</b> Niemand fällt unter 1100, und niemand "
            "beginnt darunter.",
            "<b>Floor and minimum first rating:</b> nobody falls below 1100, and nobody starts "
            "below it.",
        ),
        Text(
            "<b>Sonderwertung:</b> Wer mehr als 300 Punkte über seiner DWZ spielt, zählt für "
            "seine Gegner mit dieser Leistung. Sie verlieren dann weniger.",
            "<b>Sonderwertung:</b> whoever plays more than 300 points above his rating counts for "
            "his opponents at that performance. They then lose less.",
        ),
        Text(
            "Vor Juni 2026 gab es keine Untergrenze und keinen Zuschlag, nur eine Anhebung sehr "
            "niedriger Erst-DWZ. Beschleunigungsfaktor und Bremszuschlag stehen hier für "
            "Aufschlag und Bremse.",
            "Before June 2026 there was no floor and no lift, except for very low first ratings. "
            "The old acceleration factor and braking term stand for bonus and brake here.",
        ),
    ),
    Text("Warum können sie übers Ziel schießen?", "Why can they overshoot?"): (
        Text(
            "Keine Regel kann Lernen von Glück unterscheiden. Auch wer gleich stark bleibt, hat "
            "gute und schlechte Turniere. Zählen die guten mehr als die schlechten, entstehen "
            "Punkte aus dem Nichts, selbst wenn gar keine Deflation auszugleichen ist.",
            "No rule can tell learning from luck. Even a player of constant strength has good and "
            "bad tournaments. If the good count for more than the bad, points appear from "
            "nowhere, even where there is no deflation to cure.",
        ),
        Text(
            "Aufschlag, Bremse und Zuschlag werden schwächer, je höher die Zahlen stehen. Deshalb "
            "flacht die Kurve mit der Zeit ab.",
            "Bonus, brake and lift weaken as ratings rise. That is why the curve flattens in time.",
        ),
    ),
    Text("Was war die Anhebung?", "What was the uplift?"): (
        Text(
            "Am 8. Juni 2026 stiegen alle DWZ unter 2110 einmalig: bis 1000 um 400 Punkte, "
            "darüber immer weniger. Das staucht die Skala. Die <b>Steigung</b> zeigt es: Sie sagt, "
            "wie viele DWZ-Punkte auf 100 Punkte Stärke kommen. Die Partien ziehen die Abstände "
            "dann wieder auseinander.",
            "On 8 June 2026 every DWZ below 2110 was raised once: by 400 points up to 1000, and by "
            "less and less above. That squeezes the scale. The <b>slope</b> shows it: it says how "
            "many rating points go with 100 points of strength. The games then pull the gaps "
            "apart again.",
        ),
    ),
    Text("Wozu ein Anker?", "What is an anchor for?"): (
        Text(
            "Im echten Leben kennt niemand die wahre Stärke. Ein Spieler, der sich nie ändert, "
            "etwa ein Schachcomputer, wäre ein Messstab: Steigt seine DWZ, ist die Skala "
            "gestiegen. Unser Anker ist genau 1500 stark und wird gewertet wie alle anderen.",
            "In real life nobody knows true strength. A player who never changes, such as a chess "
            "computer, would be a yardstick: if his rating rises, the scale has risen. Our anchor "
            "has a strength of exactly 1500 and is rated like anybody else.",
        ),
    ),
    Text("Das Modell", "The model"): (
        Text(
            "Ein Lauf ist ein Verein mit 60 Plätzen. Die Stärken streuen um 1500, und alle "
            "Gründer beginnen mit DWZ 1500. Jede Saison hat zwei Turniere zu neun Runden mit "
            "gelosten Gegnern. Über die Partien entscheiden Stärke und Zufall; unter "
            "Gleichstarken enden 30 % remis. Gewertet wird mit demselben Programm wie im Rechner.",
            "A run is a club with 60 places. Strengths scatter around 1500, and every founder "
            "starts at a rating of 1500. Each season has two tournaments of nine rounds with "
            "opponents drawn by lot. Strength and chance decide the games; between equals, 30 % "
            "are drawn. They are rated by the same program as in the calculator.",
        ),
        Text(
            "Nach acht Saisons Vorlauf beginnt die Messung. Nach jeder Saison gehen 15 %, und "
            "Neue ohne DWZ rücken nach. Mit einem Lernrückstand sind es Kinder, die jede Saison "
            "12 % des Rests aufholen. „Je nach Eifer“ spielt jeder nur einen Teil der Turniere, "
            "und die Hälfte spielt zusätzlich Liga. Fast alle diese Zahlen kannst du einstellen.",
            "Measuring starts after eight seasons of warm-up. After each season 15 % leave, and "
            "unrated newcomers take their places. With a lag they are children, who close "
            "12 % of what remains each season. “By activity”, each plays only some tournaments, "
            "and half also play in a league. You can set nearly all of these figures.",
        ),
        Text(
            "Das Modell folgt dwz-demo von Sebastian Hanisch (November 2026).",
            "The model follows dwz-demo by Sebastian Hanisch (November 2026).",
        ),
    ),
    Text("Seine Grenzen", "Its limits"): (
        Text(
            "Alles hier ist simuliert. Kein echter Spieler und keine echte Partie gehen ein, und "
            "keine Einstellung ist an echte Daten angepasst. Ob die wirkliche DWZ steigt oder "
            "fällt, lässt sich daraus nicht ablesen.",
            "Everything here is simulated. No real player or game goes in, and no setting is "
            "fitted to real data. It cannot tell whether the real DWZ is rising or falling.",
        ),
        Text(
            "Es fehlen das Schweizer System, Spielklassen, Partien gegen andere Vereine, Farben, "
            "Tagesform und das Nachlassen im Alter. Die Fehlerangaben erfassen nur den Zufall, "
            "nicht diese Lücken.",
            "It has no Swiss pairings, divisions, games against other clubs, colours, form or "
            "decline with age. The stated errors cover only chance, not these gaps.",
        ),
    ),
}


def guide(say: Language) -> str:
    chapters = "".join(
        f"<details><summary>{say.text(title)}</summary>"
        f"{''.join(f'<p>{say.text(text)}</p>' for text in paragraphs)}</details>"
        for title, paragraphs in CHAPTERS.items()
    )
    return f"<h2>{say('Kurz erklärt', 'In short')}</h2><div class='sim-chapters'>{chapters}</div>"
