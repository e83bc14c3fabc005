"""A typed name that is new to an event may be a slip for a known one, and is then asked about."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from pydwz.model import Player
from pydwz.notation.names import name_key, name_words, team_key
from pydwz.text import InputError, refusal


def team_named(
    typed: str, teams: Collection[str], field: str, *, is_new: bool, closed: bool
) -> str:
    """The team in its known spelling. In a `closed` field, any other name is unexpected."""
    same = [team for team in teams if team_key(team) == team_key(typed)]
    if not typed or typed in teams or (is_new and len(same) != 1):
        return typed
    if len(same) == 1:
        return same[0]
    if (like := same or _like(typed, teams)) or closed:
        de, en = (f" Meinst Du „{like[0]}“?", f' Do you mean "{like[0]}"?') if like else ("", "")
        raise refusal(
            f"„{typed}“ spielt bisher nicht mit.{de} Sonst hake „Neue Mannschaft“ an.",
            f'"{typed}" is not in this event so far.{en} Otherwise tick "New team".',
            field,
        )
    return typed


def check_new_player(typed: str, names: Iterable[str], field: str) -> None:
    """`names` are those of others, the likeliest first."""
    if like := _like(typed, names)[:3]:
        de, en = " oder ".join(f"„{n}“" for n in like), " or ".join(f'"{n}"' for n in like)
        raise refusal(
            f"Meinst Du {de}? Dann schreib den Namen so. Sonst hake „Neue Spieler“ an.",
            f'Do you mean {en}? Then write the name like that. Otherwise tick "New players".',
            field,
        )


def ambiguous_name(names: Collection[str], field: str) -> InputError:
    de, en = " oder ".join(f"„{n}“" for n in names), " or ".join(f'"{n}"' for n in names)
    de, en = (f" Schreib {de}.", f" Write {en}.") if len(set(names)) > 1 else ("", "")
    return refusal(f"Dieser Name ist nicht eindeutig.{de}", f"This name is ambiguous.{en}", field)


def born_otherwise(known: Player, field: str) -> InputError:
    return refusal(
        f"{known.label} ist Jahrgang {known.born}. Für einen Namensvetter hake „Neue Spieler“ an.",
        f'{known.label} was born in {known.born}. For a namesake, tick "New players".',
        field,
    )


def _like(typed: str, names: Iterable[str]) -> list[str]:
    """Those of which it is a part or an abbreviation, and else those that it nearly spells."""
    words, by_key = name_words(typed), {name_key(name): name for name in names}
    whole = [
        name
        for key, name in by_key.items()
        if (own := key.split())
        and not set(words).isdisjoint(own)
        and (all(any(o.startswith(word) for o in own) for word in words) or {*own} <= {*words})
    ]
    return whole or [by_key[key] for key in get_close_matches(name_key(typed), by_key, 3, 0.85)]
