"""Whether a name or a word may mean somebody. It errs towards yes, since it only hides."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pydwz.notation.names import name_words

_WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = ("von", "vom", "van", "der", "den", "de", "del", "di", "da", "zu", "zur", "zum", "ten")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "a", "œ": "o"})
_SOUNDS = (
    ("y", "i"),
    ("ai", "ei"),
    ("ph|v|w", "f"),
    ("(?<=[dt])[ht]|t(?=z)", ""),
    ("c(?!h)", "k"),
    (r"(.)\1+", r"\1"),
)
# From this length, a word with one letter more, less, other or swapped is taken for a slip.
_LONG = 5
_IN_TITLES = re.compile(r"s?(?:pokal|cup|open|turnier|memorial|gedenk|preis|blitz|team)")

_CLUB = re.compile(
    r"\b(?:S[CFGKV]|T[GV]|TSV|TuS|Sfr|Schach(?:[ck]lub|verein|freunde))\.?[ -]([^\W\d_]+)",
    re.IGNORECASE,
)


class Name(NamedTuple):
    family: tuple[str, ...]
    given: tuple[str, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return self.family + self.given

    @property
    def sounds(self) -> list[str]:
        return sorted(map(_sound, self.words))


def parsed(name: str) -> Name:
    """
    >>> parsed("Dr. Zoë von Müller-Lang")
    Name(family=('muller', 'lang'), given=('zo',))
    """
    family, comma, given = _plain(name).partition(",")
    if not comma:
        given, _, family = re.sub(r"[\W\d_]+$", "", family).rpartition(" ")
    whole = [tuple(filter(None, map(_folded, _WORD.findall(part)[:8]))) for part in (family, given)]
    bare = [tuple(word for word in part if word not in _PARTICLES) for part in whole]
    return Name(bare[0] or whole[0], bare[1])


def may_be(one: Name, other: Name) -> bool:
    """One is a shorter form of the other, or they share a surname and a given name.

    >>> names = "Mia Muller", "Müller, M.", "Müller-Lang, Mia", "MiaMüller", "Müller, Tom"
    >>> [may_be(parsed("Müller, Mia Sophie"), parsed(name)) for name in names]
    [True, True, True, True, False]
    """
    for first, second in ((one, other), (other, one)):
        pairs = [(family, given) for family in first.family for given in first.given]
        if any(_is_within(words, second.words) for words in (first.words, *pairs)):
            return True
        if any(a + b in second.words or b + a in second.words for a, b in pairs):
            return True
    return False


class NameIndex:
    """Finds those who `may_be` somebody, without comparing him with everybody."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """Takes pairs of an id and a name."""
        self._filed = defaultdict[str, set[tuple[str, Name]]](set)
        for id_, name in names:
            for key in _keys(parsed(name)):
                self._filed[key].add((id_, parsed(name)))

    def like(self, name: str) -> set[str]:
        sought = parsed(name)
        near = {entry for key in _keys(sought) for entry in self._filed.get(key, ())}
        if _are_initials(sought.words):
            near = {entry for filed in self._filed.values() for entry in filed}
        near |= self._filed.get("", set())
        return {id_ for id_, known in near if may_be(sought, known)}


def _keys(name: Name) -> frozenset[str]:
    """Two words that are alike are equal once each has lost a letter, or none."""
    keys = {""} if _are_initials(name.words) else set()
    keys |= {a + b for a in name.words for b in name.words}
    for form in {*name.words, *name.sounds}:
        keys.add(form)
        keys |= {form[:at] + form[at + 1 :] for at in range(len(form)) if _LONG <= len(form) < 60}
    return frozenset(keys)


class Mentions:
    """Finds the words of these names in a text."""

    def __init__(self, names: Iterable[str]) -> None:
        read = list(map(parsed, names))
        self._words = {word for name in read for word in name.words if len(word) > 1}
        self._surnames = {word for name in read for word in name.family}
        self._known: dict[str, bool] = {}

    def are_in(self, text: str) -> bool:
        """A club that is called like him is no mention, and "SC N. N." would give him away."""
        rest = _CLUB.sub(self._unless_surname, _plain(text)) if self._words else ""
        return any(map(self._is_one, _WORD.findall(rest)))

    def _unless_surname(self, club: re.Match[str]) -> str:
        is_namesake = any(_are_alike(_folded(club[1]), word) for word in self._surnames)
        return "" if is_namesake else club[0]

    def replaced(self, text: str, by: str) -> str:
        """A whole name goes at once, with its initials and particles.

        >>> Mentions(["von Adler, Mia"]).replaced("Adlerpokal: M. von Adler - Brandt", "N. N.")
        'N. N.: N. N. - Brandt'
        """
        if not self.are_in(text):
            return text
        marked = _WORD.sub(lambda word: "\0" if self._is_one(word[0]) else word[0], _plain(text))
        before = rf"(?:\b[^\W\d_]\.\s?|\b(?:{'|'.join(_PARTICLES)})\s){{0,4}}"
        return re.sub(rf"{before}\0(?:[\s,]*{before}\0)*(?:,?\s?[^\W\d_]\.)*", by, marked)

    def _is_one(self, word: str) -> bool:
        if word not in self._known:
            capitals = "".join(f" {c}" if c.isupper() else c for c in word).split()
            forms = {_folded(part) for part in (word, *capitals)}
            forms |= {form.removesuffix("s") for form in forms}
            self._known[word] = any(self._means(form, own) for form in forms for own in self._words)
        return self._known[word]

    def _means(self, told: str, word: str) -> bool:
        """As it is, misspelt, in a compound, or run together with his other names."""
        if _are_alike(told, word):
            return True
        if len(word) >= _LONG:
            heard, own = _sound(told), _sound(word)
            if heard.startswith(own) or heard.endswith(own):
                return True
        return any(
            _are_alike(told[:at], word) and (told[at:] in self._words or _IN_TITLES.match(told, at))
            for at in range(len(word) - 1, len(word) + 2)
        )


def _plain(text: str) -> str:
    """With each letter in one piece, and without the unseen characters that can split a word."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cf", "Mn"))


def _folded(word: str) -> str:
    """Equal for Müller, Mueller and MULLER."""
    return re.sub("(?<=[aou])e", "", "".join(name_words(word)).translate(_LETTERS))


def _sound(word: str) -> str:
    """Equal for Mayer and Meier."""
    for pattern, simpler in _SOUNDS:
        word = re.sub(pattern, simpler, word)
    return word


def _is_within(fewer: tuple[str, ...], more: tuple[str, ...]) -> bool:
    """Each word has its own counterpart, and one is more than a start, unless all are initials."""
    left, is_whole = list(more), False
    for word in sorted(fewer, key=len, reverse=True):
        alike = [each for each in left if _are_alike(word, each)]
        cut = [each for each in left if _is_cut(word, each) or _is_cut(each, word)]
        if not (alike or cut):
            return False
        left.remove((alike or sorted(cut, key=len, reverse=True))[0])
        is_whole |= bool(alike) and len(word) > 1
    return is_whole or _are_initials(fewer)


def _are_initials(words: tuple[str, ...]) -> bool:
    return len(words) > 1 and all(len(word) == 1 for word in words)


def _is_cut(start: str, word: str) -> bool:
    return word.startswith(start) or (len(start) > 1 and _sound(word).startswith(_sound(start)))


def _are_alike(one: str, other: str) -> bool:
    return _is_slip(one, other) or _is_slip(_sound(one), _sound(other))


def _is_slip(one: str, other: str) -> bool:
    if one == other:
        return True
    shorter, longer = sorted((one, other), key=len)
    if len(longer) < _LONG or len(longer) - len(shorter) > 1:
        return False
    at = next((n for n, letter in enumerate(shorter) if letter != longer[n]), len(shorter))
    if len(shorter) < len(longer):
        return shorter[at:] == longer[at + 1 :]
    swapped = longer[at + 1 : at + 2] + longer[at] + longer[at + 2 :]
    return shorter[at + 1 :] == longer[at + 1 :] or shorter[at:] == swapped
