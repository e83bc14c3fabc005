"""Makes the page small. It takes our templates' markup, in which users' text has no < or >."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent.parent
# In a wheel and in the browser the site's files are inside the package.
_SITES = _PACKAGE / "bundle/site", _PACKAGE.parent / "site"
STYLES = tuple(f"css/{name}.css" for name in ("base", "components", "events", "people", "forecast"))
OWN_STYLE, SCRIPT = "css/published.css", "js/published.js"

_BLOCKS = r"t[a-z]+|div|details|summary|section|h\d|p|dl|dd|ol|g|line|circle|polyline|svg"
_SHORTER = (
    (r"\s*\n\s*", "\n"),
    (r"(?<!>)\n(?!<)", " "),
    (r"(<(?:t[dh]|p|summary|nav|footer)\b[^>]*>)\n|\n(?=</(?:t[dh]|p)>)", r"\1"),
    (r'<span class="is-\w+">([^<]*)</span>', r"\1"),
    (r'<span class="is-\w+ gain">([^<]*)</span>', r"<b>\1</b>"),
    # Most cells of a forecast. published.css knows them by their lack of a class.
    ('<td role="cell" class="h0 never">', "<td>"),
    (r"</(?:td|th|tr|li|dt|dd|thead|tbody)>\n?|</p>\n?(?=<(?:table|p)\b)", ""),
    # In a brief sheet, a forfeit is told by its sign alone.
    (r"<small>[^<]*</small>(?=\n?<td>–\n?<td>[+−-]\n?<(?:tr|/table)>)", ""),
    (rf"\n(?=</?(?:{_BLOCKS})\b)", ""),
)
_NEEDLESS = re.compile(
    r' (?:scope="\w+"|role="(?:cell|row\w*)"|class=""|data-testid="[^"]*"|id="(?:player|row)-\d+")'
)
_SECOND_NAME = re.compile(r"(?<=-\w)\w+")
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_BRACKETED = re.compile(r":([\w-]+)\(([^()]*)\)")


def site_file(name: str) -> str:
    return (next(filter(Path.is_dir, _SITES)) / name).read_text(encoding="utf-8")


def short_names(names: Iterable[str]) -> dict[str, str]:
    """The shortest form of each name that is nobody else's.

    >>> list(short_names(["Adler, Mia", "Adler, Ben", "Eck-Lang, Jan", "Eva Fuchs"]).values())
    ['Adler, M.', 'Adler, B.', 'Eck-L.', 'E. Fuchs']
    """
    forms = {name: (*_forms(_SECOND_NAME.sub(".", name)), *_forms(name)) for name in names}
    # A full stop alone does not tell "Jan" from "Jan." for Janina.
    taken = Counter(form for each in forms.values() for form in {f.rstrip(".") for f in each})
    return {
        name: next((form for form in each if taken[form.rstrip(".")] == 1), name)
        for name, each in forms.items()
    }


def _forms(name: str) -> tuple[str, ...]:
    family, _, given = name.partition(", ")
    if given:
        return family, f"{family}, {given[0]}.", re.sub(r"(, \w{3})..+", r"\1.", name), name
    return re.sub(r"^(\w)[\w-]+ ", r"\1. ", name), name


def compact_html(markup: str) -> str:
    """Without the end tags and quotes that HTML does not need, and the hooks of the live views."""
    for pattern, shorter in _SHORTER:
        markup = re.sub(pattern, shorter, markup)
    # Nearly all tags come many times.
    compact = cache(_compact_tag)
    return re.sub(r"<\w[^>]*>", lambda tag: compact(tag[0]), markup)


def _compact_tag(tag: str) -> str:
    return re.sub(r'="([\w#%.-]+)"(?=[ >])', r"=\1", _NEEDLESS.sub("", tag))


def compact_script(script: str) -> str:
    """For published.js, in which each comment has a line of its own and each statement an end."""
    return re.sub(r"(?m)^\s*(?:/[/*].*)?|\n", "", script)


def styles_for(markup: str) -> str:
    """Those of the site's selectors whose classes, ids and elements the markup has."""
    tags = " ".join(set(re.findall(r"<\w[^>]*>", markup)))
    known = {"body", "open", "button", "aria-sort", "title", *re.findall(r"[\w-]+", tags)}

    def if_used(rule: re.Match[str]) -> str:
        used = [each for each in _alternatives(rule[1]) if _can_match(each, known)]
        return f"{','.join(used)}{{{rule[2]}}}" if used else ""

    css = "".join(map(site_file, (*STYLES, OWN_STYLE)))
    css = _RULE.sub(if_used, re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    css = re.sub(r"\s*([{};,>])\s*", r"\1", css).replace(": ", ":").replace(";}", "}")
    return re.sub(r"@[^{}]*\{\}|(?<=[ :(])0(?=\.\d)", "", css).strip()


def _alternatives(selectors: str) -> list[str]:
    """
    >>> _alternatives("a:is(b, c), d")
    ['a:is(b, c)', ' d']
    """
    parts = [""]
    for piece in selectors.split(","):
        is_inside = parts[-1].count("(") > parts[-1].count(")")
        parts += [f"{parts.pop()},{piece}" if is_inside else piece]
    return parts[1:]


def _can_match(selector: str, known: set[str]) -> bool:
    """Innermost brackets first. Only `:is` and `:has` need something of what they hold."""

    def decided(brackets: re.Match[str]) -> str:
        needs = brackets[1] in ("is", "has")
        holds = not needs or any(_can_match(each, known) for each in brackets[2].split(","))
        return "" if holds else " .never-there "

    while _BRACKETED.search(selector):
        selector = _BRACKETED.sub(decided, selector)
    return known.issuperset(re.findall(r"[\w-]+", re.sub(r"::?[\w-]+|=[^\]]*", "", selector)))
