"""The form's result as picture, text and link."""

from __future__ import annotations

from datetime import date
from typing import TypedDict

from pydwz.calculator import OwnGame
from pydwz.text import Language
from pydwz.ui.calculator.form import Form
from pydwz.ui.calculator.headline import Headline
from pydwz.ui.calculator.state import read
from pydwz.ui.kit.templates import macros
from pydwz.ui.share import card


class Request(TypedDict):
    form: Form
    lang: str
    today: str
    link: str


def _row(number: int, game: OwnGame, points: int | None, system: str, say: Language) -> card.Row:
    rating = game.elo if system == "Elo" else game.dwz or game.elo
    unrated = "?" if game.unpaired else say("ohne ", "no ") + system
    score = say("offen", "pending")
    if game.score:
        score = say.points(game.score.halves) if game.score.played else say("kampflos", "forfeit")
    name = f"{rating or unrated} {game.name}".strip()
    return card.Row(name, [score], f"{number}.", change=points)


def offer(request: Request) -> dict[str, str] | None:
    """None if the form has no result."""
    say = Language(request["lang"])
    state = read(request["form"], date.fromisoformat(request["today"]))
    if not (state.entry and (headline := Headline.of(state))):
        return None
    result = headline.result
    games = enumerate(zip(state.entry.games, headline.points, strict=False), 1)
    remark = say("Vorab gerechnet, nicht offiziell.", "Worked out ahead, and not official.")
    if not result.new:
        remark = macros("calculator/result.html", say).no_rating(result).striptags()
    title = say("Neue", "New") if headline.had_one else say("Erste", "First")
    facts = [(words[0].upper() + words[1:], figure) for figure, words in headline.facts(say)]
    if (elo := headline.elo) and elo.new:
        change = "" if elo.change is None else f" ({say.signed(elo.change)})"
        facts.append(("Elo", f"{elo.new}{change}"))
    made = card.Card(
        title=f"{title} {result.system}",
        subtitle=say(f"vorher {result.old}", f"before: {result.old}") if result.old else "",
        headline=str(result.new or ""),
        change=result.change,
        facts=facts,
        columns=[say("Ergebnis", "Result")],
        rows=[_row(number, game, points, result.system, say) for number, (game, points) in games],
        remarks=[remark],
        link=request["link"],
    )
    return card.offer(made, say) | {"link": request["link"]}
