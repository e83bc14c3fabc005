"""German and English side by side, so that neither can be forgotten."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

MONTHS = "January February March April May June July August September October November December"


@dataclass(frozen=True)
class Text:
    """Plain words in both languages; `str` gives the English."""

    de: str
    en: str

    def __str__(self) -> str:
        return self.en


class InputError(ValueError):
    """Bad input. `text` names the cause, and `field` the place if a form has one for it."""

    def __init__(self, text: Text, field: str | None = None) -> None:
        super().__init__(text, field)
        self.text = text
        self.field = field

    def __str__(self) -> str:
        return self.text.en


def refusal(de: str, en: str, field: str | None = None) -> InputError:
    return InputError(Text(de, en), field)


@dataclass(frozen=True)
class Language:
    """Picks words and writes numbers. By convention an instance is called `say`.

    >>> say = Language("de")
    >>> say("Punkte", "points"), say.number(4.3444, 3), say.signed(-8), say.points(7)
    ('Punkte', '4,344', '−8', '3½')
    """

    code: str

    def __call__(self, de: str, en: str) -> str:
        return en if self.code == "en" else de

    def text(self, text: Text) -> str:
        return self(text.de, text.en)

    def number(self, value: float, decimals: int = 0) -> str:
        digits = f"{value:z.{decimals}f}".replace("-", "−")
        return self(digits.replace(".", ","), digits)

    def signed(self, value: float, decimals: int = 0) -> str:
        rounded = round(value, decimals)
        sign = "+" if rounded > 0 else "±" if rounded == 0 else ""
        return sign + self.number(value, decimals)

    def points(self, halves: int) -> str:
        whole, half = divmod(halves, 2)
        return f"{whole or ''}½" if half else str(whole)

    def date(self, day: date) -> str:
        return self(f"{day:%d.%m.%Y}", f"{day.day} {MONTHS.split()[day.month - 1]} {day.year}")


GERMAN = Language("de")
ENGLISH = Language("en")
