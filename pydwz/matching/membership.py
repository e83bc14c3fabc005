"""A club's name, its code and a member number belong together: some people are in two clubs."""

from __future__ import annotations

from typing import Protocol

MEMBERSHIP = ("club", "club_code", "member_no")


class Member(Protocol):
    @property
    def club(self) -> str: ...
    @property
    def club_code(self) -> str: ...
    @property
    def member_no(self) -> str: ...


def is_other_membership(known: Member, told: Member) -> bool:
    """If so, what one tells must not fill the gaps of the other."""
    if known.club_code and told.club_code:
        return known.club_code != told.club_code
    return bool(known.member_no and told.member_no) and known.member_no != told.member_no


def listed_membership(known: Member, listed: Member) -> dict[str, str]:
    """The gaps that a list's row fills. Without a number, it may be of his other club."""
    is_open = known.club not in ("", listed.club) and not (known.club_code or listed.member_no)
    if is_open or is_other_membership(known, listed):
        return {}
    return {name: getattr(listed, name) for name in MEMBERSHIP if not getattr(known, name)}
