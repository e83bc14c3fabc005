"""Whether two names differ only in how they are written, or are merely alike."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from pydwz.notation.names import is_cut_from, name_words

_SAME_SOUND = {"ae": "a", "oe": "o", "ue": "u", "y": "i", "ai": "ei", "ie": "i", "ph": "f"}
_SAME_SOUND |= {"th": "t", "dt": "t", "c": "k", "tz": "z"}
_DOUBLED = re.compile(r"(\D)\1")
_CONSONANTS = str.maketrans("bdgcqvwzäöü", "ptkkkffsaou", "aeiouyjh")


@lru_cache(maxsize=32768)
def spelled(word: str) -> str:
    """The same for the ways to write one word of `name_words`.

    >>> {spelled(word) for word in ("meier", "mayer")}, spelled("brandt"), spelled("brand")
    ({'meir'}, 'brant', 'brant')
    """
    for written, sound in _SAME_SOUND.items():
        word = word.replace(written, sound)
    return _DOUBLED.sub(r"\1", word[:-1] + "t" if word.endswith("d") else word)


def outline(word: str) -> str:
    """Its first letter and the kinds of its consonants, which most typing errors leave."""
    if not word.isalpha():
        return word
    return "".join(dict.fromkeys(word[0].replace("c", "k") + word[1:].translate(_CONSONANTS)))


def surname(name: str) -> str:
    words = name_words(name) or [""]
    return words[0] if "," in name else words[-1]


def is_short_for(short: str, name: str) -> bool:
    """`Adler`, `Adler, M.` and what a pairing list cuts off are short for a full name."""
    is_shorter = len("".join(name_words(short))) < len("".join(name_words(name)))
    return is_shorter and (is_cut_from(short, name) or _pair_up(short, name, _is_initial_or_same))


def same_spelling(one: str, other: str) -> bool:
    """Meier is Mayer, and `M. Adler` is `Adler, Mia`. Tim is not Tom, nor Jan Jana."""
    return (
        is_cut_from(one, other)
        or is_cut_from(other, one)
        or _pair_up(one, other, lambda a, b: _is_initial_or_same(a, b) or spelled(a) == spelled(b))
    )


def resembles(one: str, other: str) -> bool:
    """Whether one may be the other mistyped. That is a reason to ask, and never to join."""

    def is_like(a: str, b: str) -> bool:
        is_start = (a + b).isalpha() and (a.startswith(b) or b.startswith(a))
        return is_start or outline(a) == outline(b)

    return same_spelling(one, other) or _pair_up(one, other, is_like)


def is_like_word(one: str, other: str) -> bool:
    """In a title: mistyped, or as `VM` stands for `Vereinsmeisterschaft`."""
    short, full = sorted((one, other), key=len)
    is_cut = short.isalpha() and 1 < len(short) < 4 < len(full) and re.match(".*".join(short), full)
    return bool(is_cut) or outline(one) == outline(other)


def _is_initial_or_same(one: str, other: str) -> bool:
    return one == other or (
        one.isalpha() and other.isalpha() and (one == other[0] or other == one[0])
    )


def _pair_up(one: str, other: str, fit: Callable[[str, str], bool]) -> bool:
    """Whether each word of the shorter name has one of its own in the other."""
    fewer, more = sorted((name_words(one)[:8], name_words(other)[:8]), key=len)
    for word in sorted(fewer, key=len, reverse=True):
        if not (like := [full for full in more if fit(word, full)]):
            return False
        more.remove(word if word in like else like[0])
    return bool(fewer)
