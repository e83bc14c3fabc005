"""Each setting's name, meaning and limits, and how its value is read from a link or a form."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from pydwz.text import InputError, Language, Text

# Either 1000 or 1, depending on who wrote it.
THOUSANDS = re.compile(r"[1-9]\d?[.,]\d{3}")
NOTHING = ("", "none", "null", "off", "aus", "keine", "nie")
TRUTH = dict.fromkeys(("1", "on", "true", "yes", "an", "ja"), True)
TRUTH |= dict.fromkeys(("0", "off", "false", "no", "aus", "nein"), False)


def written(value: float, say: Language) -> str:
    """A number with the digits it needs."""
    digits = f"{value:z.10g}".replace("-", "−")
    return say(digits.replace(".", ","), digits)


def spelled(value: object) -> str:
    """A value as a link has it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    text = "" if value is None else str(value).removesuffix(".0")
    return text + "0" if THOUSANDS.fullmatch(text) else text


@dataclass(frozen=True)
class Setting:
    label: Text

    def allowed(self, say: Language) -> str:
        raise NotImplementedError

    def parse(self, word: str) -> Any:
        raise NotImplementedError

    def read(self, key: str, value: object) -> Any:
        """The value, from itself or its text, or an `InputError` that states the limits."""
        word = value.strip().lower() if isinstance(value, str) else spelled(value)
        try:
            return self.parse(word)
        except (KeyError, ValueError):
            german, english, given = Language("de"), Language("en"), str(value)[:40]
            words = Text(
                f"{self.label.de}: „{given}“ geht nicht. Erlaubt ist {self.allowed(german)}.",
                f"{self.label.en} ({key}) must be {self.allowed(english)}, not “{given}”.",
            )
            if THOUSANDS.fullmatch(word):
                de, en = "Lass das Tausenderzeichen weg.", "Leave out the thousands separator."
                words = Text(f"{words.de} {de}", f"{words.en} {en}")
            raise InputError(words, key) from None


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False
    optional: bool = False

    def allowed(self, say: Language) -> str:
        kind = (
            say("eine ganze Zahl", "a whole number") if self.whole else say("eine Zahl", "a number")
        )
        low, high = written(self.low, say), written(self.high, say)
        return say(f"{kind} von {low} bis {high}", f"{kind} from {low} to {high}")

    def parse(self, word: str) -> float | None:
        if self.optional and word in NOTHING:
            return None
        digits = word.replace("−", "-")
        if self.high >= 1000 and THOUSANDS.fullmatch(digits):
            raise ValueError(word)
        if self.whole:
            value: float = int(digits.removesuffix(".0"))
        else:
            share = self.high == 1 and digits.endswith("%")
            value = float(digits[: -1 if share else None].replace(",", ".")) / (100 if share else 1)
        if not self.low <= value <= self.high:
            raise ValueError(word)
        return value


@dataclass(frozen=True)
class Switch(Setting):
    def allowed(self, say: Language) -> str:
        return say("an oder aus", "on or off")

    def parse(self, word: str) -> bool:
        return TRUTH[word]


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, Text]

    def allowed(self, say: Language) -> str:
        """In English by their names, which the command line's help lists."""
        *others, last = (say(f"„{label.de}“", name) for name, label in self.options.items())
        return f"{', '.join(others)} {say('oder', 'or')} {last}"

    def parse(self, word: str) -> str:
        """An option's name, or its words in either language."""
        for name, label in self.options.items():
            if word in (name, label.de.lower(), label.en.lower()):
                return name
        raise KeyError(word)


def shown(setting: Setting, value: Any, say: Language) -> str:
    """A value as a reader is told it. `Setting.read` takes that back."""
    if isinstance(setting, Choice):
        return say.text(setting.options[value])
    if value is None or isinstance(value, bool):
        return say("an", "on") if value else say("aus", "off")
    digits = written(value, say)
    return digits + "0" if THOUSANDS.fullmatch(digits) else digits


SETTINGS: dict[str, Setting] = {
    "players": Number(Text("Spieler je Verein", "Players per club"), 10, 200_000, whole=True),
    "warmup": Number(Text("Saisons Vorlauf", "Warm-up seasons"), 0, 100, whole=True),
    "seasons": Number(Text("Saisons", "Seasons"), 1, 300, whole=True),
    "spread": Number(Text("Streuung der Stärke", "Spread of strength"), 10, 600),
    "turnover": Number(Text("Wechsel je Saison", "Turnover per season"), 0, 1),
    "leavers": Choice(
        Text("Wer hört auf?", "Who leaves?"),
        {"random": Text("Irgendwer", "Anybody"), "weakest": Text("Die Schwächsten", "The weakest")},
    ),
    "gap": Number(Text("Lernrückstand der Neuen", "Newcomers' lag"), 0, 1500),
    "catch_up": Number(Text("Aufholen je Saison", "Catch-up per season"), 0, 1),
    "trend": Number(Text("Zuwachs aller je Saison", "Everybody's gain per season"), -50, 50),
    "age_mix": Switch(Text("Gemischtes Alter", "Mixed ages")),
    "schedule": Choice(
        Text("Wer spielt mit?", "Who plays?"),
        {
            "everyone": Text("Immer alle", "Everyone"),
            "activity": Text("Je nach Eifer", "By activity"),
        },
    ),
    "rounds": Number(Text("Runden je Turnier", "Rounds per tournament"), 1, 25, whole=True),
    "team_rounds": Number(Text("Runden der Liga", "Rounds of the league"), 1, 25, whole=True),
    "draw_rate": Number(Text("Remisfaktor", "Draw rate"), 0, 2),
    "uplift_after": Number(Text("Anhebung nach Saison", "Uplift after season"), 0, 299, True, True),
    "anchor_after": Number(Text("Anker nach Saison", "Anchor after season"), 0, 299, True, True),
    "reform_after": Number(Text("Reform nach Saison", "Reform after season"), 0, 299, True, True),
    "edition": Choice(
        Text("Wertungsordnung", "Edition of the rules"),
        {"2026": Text("Ab Juni 2026", "From June 2026"), "old": Text("Davor", "Before")},
    ),
    "bonus_a": Switch(Text("Erfolgsaufschlag", "Success bonus")),
    "brake_b": Switch(Text("Bremsfaktor", "Brake")),
    "first_lift_r": Switch(Text("Zuschlag zur Erst-DWZ", "Lift of first ratings")),
    "floor": Switch(Text("Untergrenze", "Floor")),
    "special": Switch(Text("Sonderwertung", "Sonderwertung")),
    "first_floor": Switch(Text("Mindest-Erst-DWZ", "Minimum first rating")),
    "fixed_k": Number(Text("Festes K", "Fixed K"), 1, 200, optional=True),
    "r": Number(Text("Zuschlag r", "Lift r"), 0, 1),
    "t": Number(Text("Jugendteiler t", "Youth divisor t"), 1, 1000),
    "u": Number(Text("Bremskonstante u", "Brake constant u"), 0, 10_000),
    "a": Number(Text("Aufschlag a ab 21", "Adult bonus a"), 0, 100),
    "k_max": Number(Text("Höchstes K", "Highest K"), 1, 200),
    "lowest": Number(Text("Höhe der Untergrenze", "Height of the floor"), 0, 2000, whole=True),
    "special_margin": Number(Text("Sonderwertung ab", "Sonderwertung from"), 0, 1000, whole=True),
    "printed_table": Switch(Text("Erwartung dreistellig", "Three-decimal expectations")),
    "half_even": Switch(Text("Halbe zur geraden Zahl runden", "Round halves to even")),
}

CLUB_ONLY = ("turnover", "leavers", "age_mix", "schedule", "uplift_after", "anchor_after")
FEDERATION_ONLY: dict[str, Setting] = {
    "peak": Number(Text("Mittlere Höchststärke", "Mean peak strength"), 1000, 2600),
    "child_share": Number(Text("Anteil der Kinder an den Neuen", "Children among newcomers"), 0, 1),
    "adult_lag": Number(Text("Rückstand Erwachsener, anteilig", "Adults' share of the lag"), 0, 1),
    "decline": Number(Text("Nachlassen je Jahr", "Decline per year"), 0, 30),
    "decline_from": Number(Text("Nachlassen ab Alter", "Decline from age"), 20, 100, whole=True),
    "leave_young": Number(Text("Abgang unter 25", "Leaving below 25"), 0, 1),
    "leave_adult": Number(Text("Abgang von 25 bis 70", "Leaving from 25 to 70"), 0, 1),
    "leave_old": Number(Text("Abgang über 70", "Leaving above 70"), 0, 1),
    "activity": Number(Text("Faktor für den Eifer", "Factor on attendance"), 0.1, 7),
    "opens": Number(Text("Open je Saison", "Swiss events per season"), 0, 8, whole=True),
    "leagues": Number(Text("Ligen je Saison", "Leagues per season"), 0, 4, whole=True),
    "field_size": Number(Text("Spieler je Open", "Players per Swiss event"), 4, 1000, whole=True),
    "pairing_noise": Number(Text("Zufall der Einteilung", "Noise in the grouping"), 0, 5000),
    "pair_by": Choice(
        Text("Einteilung nach", "Grouping by"),
        {"rating": Text("DWZ", "Rating"), "strength": Text("Wahrer Stärke", "True strength")},
    ),
    "game_model": Choice(
        Text("Partiemodell", "Game model"),
        {
            "curve": Text("Kurve der DWZ", "The DWZ's curve"),
            "fitted": Text("Aus Ligapartien", "From league games"),
        },
    ),
}
MODEL = Choice(
    Text("Modell", "Model"),
    {"club": Text("Verein", "Club"), "federation": Text("Verband", "Federation")},
)
MODEL_SETTINGS = {
    "club": SETTINGS,
    "federation": {key: SETTINGS[key] for key in SETTINGS if key not in CLUB_ONLY}
    | {"players": replace(SETTINGS["players"], label=Text("Mitglieder", "Members"))}
    | FEDERATION_ONLY,
}

RUNS = Number(Text("Läufe", "Runs"), 1, 10_000, whole=True)
SEED = Number(Text("Startwert des Zufalls", "Random seed"), 0, 2**32 - 1, whole=True)
RULE_SET = Choice(
    Text("Regeln", "Rules"),
    {
        "all": Text("Regeln ab 2026", "Rules from 2026"),
        "old": Text("Regeln vor 2026", "Rules before 2026"),
        "none": Text("Nur die Mindest-Erst-DWZ", "The minimum first rating only"),
        "bare": Text("Gar keine Korrektur", "No correction at all"),
        "k_only": Text("Nur die K-Tabelle", "The K table only"),
        "k_a": Text("K-Tabelle + Aufschlag", "K table + bonus"),
        "k_b": Text("K-Tabelle + Bremse", "K table + brake"),
        "k_r": Text("K-Tabelle + Erst-Zuschlag", "K table + first lift"),
        "k_floor": Text("K-Tabelle + Untergrenze", "K table + floor"),
        "k_special": Text("K-Tabelle + Sonderwertung", "K table + Sonderwertung"),
        "all_but_a": Text("Alles außer Aufschlag", "All but the bonus"),
    },
)


def read_all(values: Mapping[str, object], model: str) -> dict[str, Any]:
    settings = MODEL_SETTINGS[model]
    for key in values:
        if key not in settings:
            raise InputError(_unknown(key, settings), key)
    return {key: settings[key].read(key, value) for key, value in values.items()}


def _unknown(key: str, settings: Mapping[str, Setting]) -> Text:
    for model, others in MODEL_SETTINGS.items():
        if key in others:
            return Text(
                f"Die Einstellung „{key}“ gibt es nur mit model={model}.",
                f"The setting “{key}” exists only with model={model}.",
            )
    close = get_close_matches(str(key).lower(), [*settings, "model", "rules", "runs", "seed"], 1)
    return Text(
        f"Die Einstellung „{key}“ gibt es nicht." + "".join(f" Meinst du {c}?" for c in close),
        f"There is no setting “{key}”." + "".join(f" Did you mean {c}?" for c in close),
    )
