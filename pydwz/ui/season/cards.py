"""A player's standing and course as HTML."""

from __future__ import annotations

from html import escape

from pydwz.calculator import Entry
from pydwz.dwz import Status
from pydwz.season import Career, Link, Season, standing
from pydwz.text import Language
from pydwz.ui.calculator import markup
from pydwz.ui.retired import controls
from pydwz.ui.season import forms, keys
from pydwz.ui.season.edits import Draft, rating_text

RECENT_LINKS = 30


def elo_of(entry: Entry) -> int | None:
    return entry.elo.elo if entry.elo else None


def title_of(career: Career, link: Link, say: Language) -> str:
    if link.number is None:
        return say("Anhebung der DWZ", "DWZ uplift")
    return keys.event_name(career, link.number, say)


def _edit(label: str, kind: str, key: str, **more: object) -> str:
    return controls.button(label, "edit", data_kind=kind, data_key=key, **more)


def people(season: Season, chosen: Career | None, say: Language) -> str:
    if chosen is None:
        text = say(
            "Hier reihst du Turnier an Turnier: Jedes beginnt mit dem Ergebnis des vorigen, auch "
            "wenn es noch nicht offiziell ausgewertet ist. Das geht für mehrere Spieler.",
            "Here you chain your events: each starts from the result of the one before, even if "
            "that is not official yet. You can keep several players.",
        )
        add = _edit(
            say("Spieler anlegen", "Add a player"), "player", "", class_="primary", id="add"
        )
        title = say("Deine Saison", "Your season")
        return f'<div class="card"><h2>{title}</h2><p>{text}</p>{add}</div>'
    buttons = "".join(
        controls.button(
            career.name,
            "choose",
            data_key=keys.career_key(career),
            aria_pressed=str(career is chosen).lower(),
        )
        for career in season.careers
    )
    add = _edit(say("+ Spieler", "+ Player"), "player", "", class_="quiet", id="add")
    label = say("Spieler", "Players")
    return f'<div class="actions people" role="group" aria-label="{label}">{buttons}{add}</div>'


def _gain(links: tuple[Link, ...]) -> int | None:
    """The DWZ won over the board, so without the uplift."""
    pairs = [(link.entry.dwz, link.after.dwz) for link in links if link.number is not None]
    gains = [after - before for before, after in pairs if before and after]
    return sum(gains) if gains and all(link.error is None for link in links) else None


def headline(career: Career, links: tuple[Link, ...], say: Language) -> str:
    """The standing as a sentence."""
    now = standing(career, links)
    if now is None:
        return say("Ein Turnier lässt sich nicht berechnen.", "An event cannot be computed.")
    named = [f"{name} {n}" for name, n in (("DWZ", now.dwz), ("Elo", elo_of(now))) if n]
    return f"{career.name}: {', '.join(named) or say('noch keine DWZ', 'no DWZ yet')}."


def standing_card(career: Career, links: tuple[Link, ...], say: Language) -> str:
    now, key = standing(career, links), keys.career_key(career)
    html = f'<h2 id="standing">{escape(career.name)}</h2>'
    if now is None:
        html += f'<p class="notice">{headline(career, links, say)}</p>'
    else:
        html += _numbers(now, links, say) + _assumed(links, key, say)
    next_event = say("Nächstes Turnier rechnen", "Calculate the next event")
    buttons = _edit(say("Turnier eintragen", "Enter an event"), "event", key, id="add-event")
    if now:
        target = escape(keys.calculator_link(now, key))
        buttons = f'<a class="button primary" href="{target}">{next_event}</a>{buttons}'
    return f'<div class="card standing">{html}<div class="actions">{buttons}</div></div>'


def _numbers(now: Entry, links: tuple[Link, ...], say: Language) -> str:
    tiles = []
    if now.dwz:
        index = f'<span class="index">-{now.index}</span>' if now.index else ""
        tiles.append(("DWZ", f'<strong data-testid="season-dwz">{now.dwz}</strong>{index}'))
    if elo := elo_of(now):
        tiles.append(("Elo", f'<strong data-testid="season-elo">{elo}</strong>'))
    if (gain := _gain(links)) is not None:
        tiles.append((say("DWZ erspielt", "DWZ gained"), markup.change(gain, say)))
    html = markup.facts(tiles) if tiles else ""
    if not now.dwz and not now.elo_only:
        last = links[-1].result if links else None
        missing = last.shortfall if last else None
        html += (
            f"<p>{say.text(missing.text) if missing else say('Noch keine DWZ.', 'No DWZ yet.')}</p>"
        )
    return html


def _assumed(links: tuple[Link, ...], key: str, say: Language) -> str:
    assumed = {name for link in links if link.result for name in link.result.assumed}
    words = {"index": "Index 11+", "born": say("erwachsen", "adult")}
    labels = [label for name, label in words.items() if name in assumed]
    factors = (link.elo.factor for link in links if link.elo and link.elo.factor)
    if listed := sorted({factor.listed for factor in factors if factor.assumed}):
        labels.append(say("Elo-K ", "Elo K ") + "/".join(map(str, listed)))
    chips = "".join(_edit(label, "player", key, class_="chip") for label in labels)
    return chips and f'<p class="assumed hint">{say("Angenommen", "Assumed")}: {chips}</p>'


def _figure(name: str, text: object, change: int | None, note: str, say: Language) -> str:
    below = f"<small>{note}</small>" if note else ""
    return (
        f"<div><small>{name}</small> <b>{text or '–'}</b> {markup.change(change, say)}{below}</div>"
    )


def _official(official: int | None, ours: int | None, say: Language) -> str:
    if official is None:
        return ""
    computed = say(f", berechnet {ours}", f", computed {ours}") if ours else ""
    return say("offiziell", "official") + computed * (ours != official)


def _figures(link: Link, say: Language) -> str:
    after, before, html = link.after, link.entry, ""
    if not after.elo_only:
        dwz, sound = after.dwz if link.known else None, link.error is None
        change = dwz - before.dwz if dwz and before.dwz and sound else None
        note = _official(link.official.dwz, link.ours.dwz if sound else None, say)
        html += _figure("DWZ", rating_text(dwz, after.index), change, note, say)
    if link.elo or link.official.elo:
        elo, old = elo_of(after), elo_of(before)
        note = _official(link.official.elo, link.elo.new if link.elo else None, say)
        html += _figure("Elo", elo, elo - old if elo and old else None, note, say)
    return html


def _remarks(link: Link, say: Language) -> list[str]:
    remarks, result = [], link.result
    games = link.entry.games if link.number is not None else ()
    if played := [game.score.halves for game in games if game.score and game.score.played]:
        remarks.append(f"{say.points(sum(played))} {say('aus', 'of')} {len(played)}")
    if pending := sum(game.score is None for game in games):
        remarks.append(say(f"{pending}\xa0offen", f"{pending}\xa0pending"))
    if result and (by_elo := sum(bool(game.elo and not game.dwz) for game in games)):
        remarks.append(say(f"Gegner nach Elo: {by_elo}", f"opponents by Elo: {by_elo}"))
    if result and result.performance and not result.first:
        remarks.append(f"{say('Leistung', 'performance')} {result.performance}")
    if result and result.first:
        remarks.append(say("erste DWZ", "first DWZ"))
    if carried := len(link.after.carried):
        remarks.append(say(f"Restpartien: {carried}", f"carried games: {carried}"))
    if result and link.entry.carried:
        expired = sum(line.status is Status.EXPIRED for line in result.lines)
        remarks += [say(f"verfallen: {expired}", f"expired: {expired}")] * bool(expired)
    if link.elo and (why := link.elo.no_rating):
        remarks.append(say.text(why))
    elif games and elo_of(link.entry) and not link.elo:
        remarks.append(say("Elo am Monatsende", "Elo at the month's end"))
    return remarks


def _item(id_: str, title: str, remarks: list[str], figures: str, below: str) -> str:
    return (
        f'<li id="{id_}"><div class="what"><h3>{escape(title)}</h3>'
        f"<small>{' · '.join(remarks)}</small></div>"
        f'<div class="ratings">{figures}</div>{below}</li>'
    )


def _tools(title: str, kind: str, key: str, say: Language, entry: Entry | None = None) -> str:
    edit = say("Bearbeiten", "Edit")
    html = _edit(edit, kind, key, class_="quiet", aria_label=f"{edit}: {title}")
    if entry:
        words = say("Im Rechner öffnen", "Open in the calculator")
        link = controls.attributes(
            href=keys.calculator_link(entry, key), aria_label=f"{words}: {title}"
        )
        html += f'<a class="button quiet"{link}>{words}</a>'
    return f'<div class="tools">{html}</div>'


def _link_item(career: Career, link: Link, draft: Draft | None, say: Language) -> str:
    kind, key = "uplift", keys.career_key(career)
    if link.number is not None:
        kind, key = "event", keys.event_key(career, link.number)
    title = title_of(career, link, say)
    if draft and (draft.kind, draft.key) == (kind, key):
        below = forms.editor(draft, say)
    else:
        below = _tools(title, kind, key, say, link.entry if kind == "event" else None)
    if link.error and not link.known:
        below = f'<p class="error">{escape(say.text(link.error))}</p>{below}'
    remarks = [say.date(link.day), *_remarks(link, say)]
    return _item(f"link-{link.number}", title, remarks, _figures(link, say), below)


def course_card(
    career: Career, links: tuple[Link, ...], draft: Draft | None, everything: bool, say: Language
) -> str:
    """The latest link first, down to the start. A form for one of them opens in its place."""
    shown = links if everything else links[-RECENT_LINKS:]
    items = [_link_item(career, link, draft, say) for link in reversed(shown)]
    if hidden := len(links) - len(shown):
        label = say(f"{hidden} ältere zeigen", f"Show {hidden} older")
        items.append(f"<li>{controls.button(label, 'everything', class_='quiet')}</li>")
    start, figures = career.start, ""
    if not start.elo_only:
        figures = _figure("DWZ", rating_text(start.dwz, start.index), None, "", say)
    if elo := elo_of(start):
        figures += _figure("Elo", elo, None, "", say)
    remarks = [say(f"Jahrgang {start.born}", f"born {start.born}")] * bool(start.born)
    remarks += [say("alte Skala", "old scale")] * bool(career.old_scale and start.dwz)
    if carried := len(start.carried):
        remarks.append(say(f"Restpartien: {carried}", f"carried games: {carried}"))
    title = say("Spieler und Start", "Player and start")
    tools = _tools(title, "player", keys.career_key(career), say)
    items.append(_item("link-start", title, remarks, figures, tools))
    return (
        f'<div class="card"><h2 id="course">{say("Turniere", "Events")}</h2>'
        f'<ul class="links" data-testid="season-events">{"".join(items)}</ul></div>'
    )
