"""The forms of a person's page: what their fields hold at first, and what saving them does."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any, NamedTuple

import pydwz.club
from pydwz.club.edits.figures import set_figure
from pydwz.club.edits.own_start import set_start, start_of
from pydwz.club.edits.people import add_person, edit_person, split_person, typed_details
from pydwz.club.event import gone
from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.dwz import REFORM
from pydwz.dwz.event import OldScaleError, check_carried
from pydwz.elo import EloPlayer
from pydwz.model import ELO
from pydwz.notation.carried import write_carried
from pydwz.notation.link import from_link
from pydwz.notation.names import name_key
from pydwz.notation.values import read_date, read_rating, write_rating
from pydwz.text import Text, refusal
from pydwz.ui.people.course import figure_key

Fields = Mapping[str, Any]
FIGURE_SAVED = Text("offizielle Zahl gespeichert", "official figure saved")


@dataclass(frozen=True)
class Form:
    """`key` names the person's event or figure, unless that is new.

    `stored` is what the record held when the form was opened, and `typed` what its fields hold.
    """

    kind: str
    person: str = ""
    key: str = ""
    stored: Fields = field(default_factory=dict)
    typed: Fields = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.kind}/{self.person}/{self.key}"

    @property
    def edited(self) -> set[str]:
        """Only these fields are written, so that another tab's changes to the rest hold."""
        typed = self.typed.items()
        return {name for name, value in typed if (value or "") != (self.stored.get(name) or "")}

    def __getitem__(self, name: str) -> Any:
        return self.typed.get(name, "")


class Kind(NamedTuple):
    """`saved` gives the new club and the id of the person to show. `done` labels that for undo."""

    fields: Callable[[Club, str, str], Fields]
    saved: Callable[[Club, Form, date], tuple[Club, str]]
    done: Text


def rating_text(dwz: int | None, index: int | None) -> str:
    return write_rating(dwz, index) if dwz else ""


def figure_fields(figure: Figure | None) -> dict[str, Any]:
    figure = figure or Figure()
    return {"dwz": rating_text(figure.dwz, figure.index), "elo": str(figure.elo or "")}


def typed_figure(form: Form) -> Figure:
    return Figure(*read_rating(form["dwz"], "dwz"), read_rating(form["elo"], "elo", ELO)[0])


def _person_fields(club: Club, id_: str, _: str) -> Fields:
    if not id_:
        return {"mine": True}
    person = club.person(id_)
    start = start_of(club, id_) or Figure()
    return figure_fields(start) | {
        "name": person.name,
        "born": str(person.born or ""),
        "mine": person.mine,
        "old_scale": start.old_scale,
        "first": bool(start.elo and start.unrated),
        "k": str(person.elo.k or "") if person.elo else "",
        "carried": write_carried(person.carried),
    }


def _with_details(club: Club, form: Form, today: date) -> tuple[Club, str]:
    figure = typed_figure(form)
    if figure.dwz and form["carried"].strip():
        words = "Restpartien gibt es nur ohne DWZ.", "Only a player with no DWZ has carried games."
        raise refusal(*words, "carried")
    told = from_link({"elo": "0"} | {key: form[key] for key in ("born", "k", "carried")})
    for game in told.carried:
        check_carried(game)
    if told.born and told.born > today.year:
        raise refusal("Das Jahr liegt in der Zukunft.", "That year is yet to come.", "born")
    unrated = not figure.dwz and bool(form["first"] or not figure.elo)
    start = replace(figure, old_scale=bool(form["old_scale"]), unrated=unrated)
    details = {
        "name": form["name"],
        "born": told.born,
        "mine": bool(form["mine"]),
        "carried": told.carried,
    }
    id_, edited = form.person, form.edited
    if not id_:
        typed = typed_details(details)
        _refuse_twin(club, typed["name"], typed["born"])
        club, id_ = add_person(club, start=start, **details)
    else:
        club = edit_person(club, id_, **{key: details[key] for key in edited & details.keys()})
        if edited & {"dwz", "old_scale", "elo", "first"}:
            club = set_start(club, id_, start)
    if "k" in edited and told.elo:
        facts = club.people[id_].elo or EloPlayer(None)
        club = edit_person(club, id_, elo=replace(facts, k=told.elo.k))
    return club, id_


def _person_saved(club: Club, form: Form, today: date) -> tuple[Club, str]:
    try:
        return _with_details(club, form, today)
    except OldScaleError as error:
        if error.is_likely_a_typo or not form["dwz"].strip():
            raise
        # Typing the uplifted value instead would miss the index's step and earlier events.
        raise refusal(
            "So niedrig war eine DWZ nur vor dem 8. Juni 2026. Hake das unter „Alte Skala“ an.",
            'A DWZ was this low only before 8 June 2026. Tick that under "Old scale".',
            "dwz",
        ) from None


def _refuse_twin(club: Club, name: str, born: int | None) -> None:
    key = name_key(name)
    for other in club.people.values():
        if key and len({other.born, born} - {None}) < 2 and name_key(other.name) == key:
            raise refusal(
                f"{other.name} steht schon hier. Jemand anderes braucht einen Zusatz im Namen.",
                f"{other.name} is here already. Somebody else needs an addition to the name.",
                "name",
            )


def find_figure(person: Person, key: str) -> Figure:
    for figure in person.figures:
        if figure_key(figure) == key:
            return figure
    raise gone()


def _dated_fields(club: Club, person: str, key: str) -> Fields:
    if key in ("", "uplift"):
        return {"day": str(REFORM) if key else ""}
    figure = find_figure(club.person(person), key)
    return figure_fields(figure) | {"day": str(figure.day or "")}


def _dated_saved(club: Club, form: Form, today: date) -> tuple[Club, str]:
    if not (figure := typed_figure(form)):
        raise refusal("Trag die DWZ oder die Elo ein.", "Enter the DWZ or the Elo.", "dwz")
    day = read_date(form["day"], "day") or today
    # FIDE's next list is known some days ahead.
    if day > today + timedelta(days=31):
        raise refusal("Der Tag liegt in der Zukunft.", "That day is yet to come.", "day")
    # Put before the event that it comes from, the figure would count that event twice.
    steps = club.ratings(today).course(form.person).rated
    ending = next((step for step in steps if step.day == day), None)
    is_settled = day == REFORM or str(day) == form.stored["day"]
    if ending and not is_settled and figure.dwz not in (None, ending.before.dwz):
        raise refusal(
            "An diesem Tag endet ein Turnier. Ist das die Zahl danach, trag sie bei ihm ein; "
            "sonst gib einen früheren Tag an.",
            "An event ends on that day. If this is the figure after it, enter it there; "
            "otherwise give an earlier day.",
            "day",
        )
    is_new = form.key in ("", "uplift")
    old = None if is_new else find_figure(club.person(form.person), form.key)
    return set_figure(club, form.person, replace(figure, day=day), old), form.person


def _merged(club: Club, form: Form, _: date) -> tuple[Club, str]:
    if not form["other"]:
        raise refusal("Wähle die andere Person.", "Choose the other person.", "search")
    return pydwz.club.merge_people(club, form.person, form["other"]), form.person


def _split(club: Club, form: Form, _: date) -> tuple[Club, str]:
    return split_person(club, form.person, form["events"])


PERSON_KINDS = {
    "person": Kind(_person_fields, _person_saved, Text("Angaben gespeichert", "details saved")),
    "figure": Kind(_dated_fields, _dated_saved, FIGURE_SAVED),
    "merge": Kind(lambda *_: {}, _merged, Text("zusammengeführt", "merged")),
    "split": Kind(lambda *_: {}, _split, Text("Turniere abgetrennt", "events split off")),
}
