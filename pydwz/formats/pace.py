"""Whether a source says that its games are rapid or blitz, for which there is no DWZ."""

from __future__ import annotations

import re

# FIDE's Laws, appendices A and B: minutes a player, with the increment of 60 moves.
_BLITZ_UP_TO, _RAPID_BELOW = 10, 60
_WORDS = {
    "blitz": re.compile(r"blitz|bullet", re.IGNORECASE),
    "rapid": re.compile(r"schnell-?(?:schach|turnier)|\brapid|aktivschach", re.IGNORECASE),
}
_PERIOD = re.compile(r"(?:\d{1,3}/)?(\d{1,6})(?:\+(\d{1,3}))?", re.ASCII)
_AMOUNT = re.compile(
    r"(?<![\d.,])(\d{1,4}(?:[.,]\d|:\d\d)?) ?-?"
    r"(?:(h\b|hours?|hrs?|std|stunden?)|(s\b|se[ck]|''|\"|\u2033)|(m\b|min|'|\u2032))",
    re.IGNORECASE,
)


def of(time_control: str, name: str = "") -> str:
    """ "blitz", "rapid" or nothing. A time control that can be read overrules the event's name.

    >>> of("600+5"), of("3 min + 2 sec"), of("", "Schnellschach-Open"), of("90+30", "SC Blitz")
    ('rapid', 'blitz', 'rapid', '')
    """
    if total := minutes(time_control):
        return "blitz" if total <= _BLITZ_UP_TO else "rapid" if total < _RAPID_BELOW else ""
    return next(
        (pace for pace, word in _WORDS.items() if word.search(f"{time_control} {name}")), ""
    )


def minutes(time_control: str) -> float | None:
    """What one player has for 60 moves, from PGN's and TRF's code or from words.

    >>> minutes("40/5400+30:1800+30"), minutes("2 Std./40 Züge + 30 Min."), minutes("?")
    (150.0, 150.0, None)
    """
    text = time_control[:200]
    periods = [_PERIOD.fullmatch(period) for period in text.replace(" ", "").split(":")]
    if all(periods):
        bases = [int(period[1]) for period in periods if period]
        increment = max(int(period[2] or 0) for period in periods if period)
        if len(bases) > 1 and bases[0] < 10:  # 1:30 is a clock's reading.
            return 60.0 * bases[0] + bases[1] + increment
        # The standards count seconds, but people write 90+30.
        return sum(bases) / (60 if bases[0] >= 180 else 1) + increment or None
    base, seconds = 0.0, 0.0
    for number, is_hours, is_seconds, _ in _AMOUNT.findall(text):
        whole, _, rest = number.replace(",", ".").partition(":")
        amount = float(whole) + int(rest or 0) / 60
        if is_seconds:
            seconds = max(seconds, amount)
        else:
            base += 60 * amount if is_hours else amount
    return base + seconds if base else None
