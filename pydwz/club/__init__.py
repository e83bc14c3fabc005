"""A club's people and events, and the ratings that follow from them. See docs/interface.md.

>>> from datetime import date
>>> from pydwz.club import Incoming, Preview
>>> table = "Nr;Name;DWZ;1;2\\n1;Adler;1750;*;0\\n2;Brandt;1600;1;*"
>>> club = Preview(Club(), Incoming.read(table), today=date(2026, 12, 1)).result
>>> [(row["name"], row["old"], row["new"]) for row in club.records(date(2026, 12, 1))]
[('Adler', 1750, 1730), ('Brandt', 1600, 1620)]
"""

from typing import TYPE_CHECKING

from pydwz.club.edits.events import (
    add_event,
    add_own_event,
    add_player,
    change_event,
    delete_event,
    edit_event,
    edit_player,
    merge_players,
    move_player,
    pin,
    remember,
    remove_player,
    substitute_player,
)
from pydwz.club.edits.figures import (
    remove_figure,
    set_figure,
    set_official,
    set_scale,
    set_sheet,
)
from pydwz.club.edits.games import (
    add_fixture,
    add_game,
    clear_tried,
    date_round,
    edit_fixture,
    edit_game,
    pair_round,
    remove_fixture,
    remove_game,
    remove_round,
    rename_team,
    swap_colours,
    try_result,
)
from pydwz.club.edits.membership import with_ours
from pydwz.club.edits.people import (
    add_person,
    delete_person,
    edit_person,
    link_player,
    set_group,
    split_person,
)
from pydwz.club.edits.plan import edit_plan
from pydwz.club.edits.recognition import doubts
from pydwz.club.edits.settings import set_setting
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.club.ratings.course import Course
from pydwz.club.ratings.overview import Ratings
from pydwz.club.ratings.rated_event import RatedEvent
from pydwz.club.ratings.steps import Origin, RatingState, Step
from pydwz.club.record import Club
from pydwz.club.storage.documents import dumps, from_documents, loads, to_documents
from pydwz.lazy import lazy_names
from pydwz.matching.questions import KEEP, TAKE, Change, Difference, Question

if TYPE_CHECKING:
    from pydwz.club.importing.incoming import Incoming
    from pydwz.club.importing.player_list import DatedPlayerList, with_listing
    from pydwz.club.importing.preview import Preview
    from pydwz.club.importing.same_person import merge_people, settle
    from pydwz.club.storage.excerpt import excerpt
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "importing.incoming": ("Incoming",),
            "importing.player_list": ("DatedPlayerList", "with_listing"),
            "importing.preview": ("Preview",),
            "storage.excerpt": ("excerpt",),
            "importing.same_person": ("merge_people", "settle"),
        },
    )

__all__ = [
    "KEEP",
    "TAKE",
    "Change",
    "Club",
    "Course",
    "DatedPlayerList",
    "Difference",
    "Event",
    "Figure",
    "Incoming",
    "Origin",
    "Person",
    "Preview",
    "Question",
    "RatedEvent",
    "RatingState",
    "Ratings",
    "Step",
    "add_event",
    "add_fixture",
    "add_game",
    "add_own_event",
    "add_person",
    "add_player",
    "change_event",
    "clear_tried",
    "date_round",
    "delete_event",
    "delete_person",
    "doubts",
    "dumps",
    "edit_event",
    "edit_fixture",
    "edit_game",
    "edit_person",
    "edit_plan",
    "edit_player",
    "excerpt",
    "from_documents",
    "link_player",
    "loads",
    "merge_people",
    "merge_players",
    "move_player",
    "pair_round",
    "pin",
    "remember",
    "remove_figure",
    "remove_fixture",
    "remove_game",
    "remove_player",
    "remove_round",
    "rename_team",
    "set_figure",
    "set_group",
    "set_official",
    "set_scale",
    "set_setting",
    "set_sheet",
    "settle",
    "split_person",
    "substitute_player",
    "swap_colours",
    "to_documents",
    "try_result",
    "with_listing",
    "with_ours",
]
