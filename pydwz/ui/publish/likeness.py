"""Whether a name or a word may mean somebody. It errs towards yes, since it only hides."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pydwz.notation.names import name_words

WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = {"von", "vom", "van", "der", "den", "de", "del", "di", "da", "zu", "zur", "zum", "ten"}
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "a", "œ": "o", "y": "i", "w": "v"}
)
_SOUNDS = (
    (r"(?<=[aou])e", ""),
    (r"a(?=i)", "e"),
    (r"ph", "f"),
    (r"(?<=[dt])[ht]|t(?=z)", ""),
    (r"c(?!h)", "k"),
    (r"(.)\1+", r"\1"),
)
# From this length, a word with one letter more, less or other is taken for a slip.
_LONG = 5
_IN_TITLES = re.compile(r"s?(?:pokal|kup|open|turnier|memorial|gedenk|preis|blitz|team).*|s")


class Name(NamedTuple):
    """Its words by their sound."""

    family: tuple[str, ...]
    given: tuple[str, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return self.family + self.given


def plain(text: str) -> str:
    """With each letter in one piece, and without the unseen characters that can split a word."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cf", "Mn"))


@lru_cache(maxsize=32768)
def sound(word: str) -> str:
    """
    >>> {sound(word) for word in ("Müller", "Mueller", "MULLER")}, sound("Mayer") == sound("Meier")
    ({'muler'}, True)
    """
    text = "".join(name_words(word)).translate(_LETTERS)
    for pattern, simpler in _SOUNDS:
        text = re.sub(pattern, simpler, text)
    return text


@lru_cache(maxsize=32768)
def parsed(name: str) -> Name:
    family, comma, given = plain(name).partition(",")
    if not comma:
        given, _, family = re.sub(r"[\W\d_]+$", "", family).rpartition(" ")
    whole = Name(_sounds(family), _sounds(given))
    particles = set(map(sound, _PARTICLES))
    bare = Name(*(tuple(word for word in part if word not in particles) for part in whole))
    return Name(bare.family or whole.family, bare.given)


def _sounds(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(sound, WORD.findall(text)[:8])))


def may_be(one: Name, other: Name) -> bool:
    """One is a shorter form of the other, or they share a surname and a given name.

    >>> names = "Mia Muller", "Müller, M.", "Müller-Lang, Mia", "MiaMüller", "Müller, Tom"
    >>> [may_be(parsed("Müller, Mia Sophie"), parsed(name)) for name in names]
    [True, True, True, True, False]
    """
    if _is_within(one.words, other.words) or _is_within(other.words, one.words):
        return True
    for first, second in ((one, other), (other, one)):
        pairs = [(family, given) for family in first.family for given in first.given]
        if any(
            _is_within(pair, second.words)
            or not {"".join(pair), "".join(pair[::-1])}.isdisjoint(second.words)
            for pair in pairs
        ):
            return True
    return False


def _is_within(fewer: tuple[str, ...], more: tuple[str, ...]) -> bool:
    """Each word has its own counterpart, and one is more than a start, unless all are initials."""
    left, is_whole = list(more), False
    for word in sorted(fewer, key=len, reverse=True):
        alike = [each for each in left if _are_alike(word, each)]
        cut = [each for each in left if each.startswith(word) or word.startswith(each)]
        if not (alike or cut):
            return False
        left.remove((alike or sorted(cut, key=len, reverse=True))[0])
        is_whole |= bool(alike) and len(word) > 1
    return is_whole or (len(fewer) > 1 and all(len(word) == 1 for word in fewer))


def _are_alike(one: str, other: str) -> bool:
    if one == other:
        return True
    shorter, longer = sorted((one, other), key=len)
    if len(longer) < _LONG or len(longer) - len(shorter) > 1:
        return False
    at = next((n for n, letter in enumerate(shorter) if letter != longer[n]), len(shorter))
    rest = longer[at + 1 :]
    swapped = longer[at + 1 : at + 2] + longer[at] + longer[at + 2 :]
    return rest in (shorter[at:], shorter[at + 1 :]) or swapped == shorter[at:]


class Mentions:
    """Finds the words of these names in a text."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(map(parsed, names))
        self._words = {word for name in self._names for word in name.words if len(word) > 1}
        self._known: dict[str, bool] = {}

    def are_in(self, text: str) -> bool:
        return any(map(self._is_one, WORD.findall(plain(text))))

    def replaced(self, text: str, by: str) -> str:
        """A whole name goes at once, with its initials and particles.

        >>> Mentions(["von Adler, Mia"]).replaced("Adlerpokal: M. von Adler - Brandt", "N. N.")
        'N. N.: N. N. - Brandt'
        """
        if not self.are_in(text):
            return text
        marked = WORD.sub(lambda word: "\0" if self._is_one(word[0]) else word[0], plain(text))
        before = rf"(?:\b[^\W\d_]\.\s*|\b(?:{'|'.join(_PARTICLES)})\s+)*"
        return re.sub(rf"{before}\0(?:[\s,]*{before}\0)*(?:,?\s*[^\W\d_]\.)*", by, marked)

    def _is_one(self, word: str) -> bool:
        if word not in self._known:
            parts = re.split(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])|(?<=[A-Z])(?=[A-Z][a-z])", word)
            self._known[word] = any(self._means(sound(part)) for part in {word, *parts})
        return self._known[word]

    def _means(self, told: str) -> bool:
        """As it is, misspelt, at the start of a compound, or run together with his other names."""
        for word in self._words:
            rest = told.removeprefix(word)
            if _are_alike(told, word) or (told[1:] == word and len(word) >= _LONG):
                return True
            if rest != told and (
                len(word) >= _LONG or rest in self._words or _IN_TITLES.fullmatch(rest)
            ):
                return True
        return False
