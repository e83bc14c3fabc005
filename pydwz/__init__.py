"""The German chess rating (Deutsche Wertungszahl, DWZ).

>>> import pydwz
>>> games = pydwz.read_games("1750g")
>>> pydwz.calculate(pydwz.Entry(1600, 20, 1980, games=games), today=pydwz.dwz.REFORM)
<PlayerResult DWZ 1600 -> 1620-21 (+20)>
"""

# Not from `typing`: a command cannot take Ctrl-C quietly until this file has run.
TYPE_CHECKING = False

# Each name is imported when first used: the calculator starts without the readers and the
# simulator, and the site is built without numpy.
if TYPE_CHECKING:
    from pydwz import dwz as dwz
    from pydwz import elo as elo
    from pydwz.calculator import Entry as Entry
    from pydwz.calculator import calculate as calculate
    from pydwz.club import Club as Club
    from pydwz.difference import Official as Official
    from pydwz.difference import explain_difference as explain_difference
    from pydwz.dwz import evaluate as evaluate
    from pydwz.formats import read as read
    from pydwz.formats import read_files as read_files
    from pydwz.model import Game as Game
    from pydwz.model import Player as Player
    from pydwz.model import Tournament as Tournament
    from pydwz.notation.games import read_games as read_games
    from pydwz.sim import Scenario as Scenario
    from pydwz.sim import simulate as simulate
    from pydwz.text import InputError as InputError

_HOMES = {
    "Club": "club",
    "Entry": "calculator",
    "Game": "model",
    "InputError": "text",
    "Official": "difference",
    "Player": "model",
    "Scenario": "sim",
    "Tournament": "model",
    "calculate": "calculator",
    "dwz": "dwz",
    "elo": "elo",
    "evaluate": "dwz",
    "explain_difference": "difference",
    "read": "formats",
    "read_files": "formats",
    "read_games": "notation.games",
    "simulate": "sim",
}

# Hidden from type checkers, which would take any misspelt name for granted.
if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'pydwz' has no attribute {name!r}")
        module = import_module(f"pydwz.{_HOMES[name]}")
        return module if name == _HOMES[name] else getattr(module, name)

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
