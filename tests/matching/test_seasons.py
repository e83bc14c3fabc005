"""However a season's files come in, the record is the truth, once the questions are answered."""

import json
from dataclasses import replace

import pytest

from pydwz import formats
from pydwz.cli import main
from pydwz.club import loads
from pydwz.notation.account import QuestionError
from pydwz.ui.kit.actions import File
from tests.matching import seasons
from tests.matching.seasons import STYLES, Style, record, story, truth
from tests.ui.club.tab import Tab, in_a_loop

PLAIN = ("result", "spelling")
each_style = pytest.mark.parametrize("style", STYLES, ids=str)


def seeds(style, count):
    """Every style has seasons of its own."""
    return range(100 * STYLES.index(style), 100 * STYLES.index(style) + count)


@each_style
def test_in_turn_in_any_order_twice_and_corrected(style):
    for seed in seeds(style, 4):
        events, files = story(seed, style)
        club, asked, _ = seasons.in_turn(events, files)
        assert record(club) == truth(events), seed
        assert len(club.people) == len({name for e in truth(events) for g in e for name in g[:2]})
        if style.title and style.dates:
            assert asked.keys() <= {"renamed"}, seed


@each_style
def test_what_began_in_its_event_is_not_asked_about(style):
    for seed in seeds(style, 3):
        events, files = story(seed, style, faults=PLAIN)
        club, asked, _ = seasons.in_turn(events, files, in_their_event=True)
        assert record(club) == truth(events), seed
        assert not asked or not (style.rounds or style.dates), seed


@each_style
def test_opened_together(style):
    for seed in seeds(style, 2):
        events, files = story(seed, style, faults=PLAIN)
        club, asked = seasons.together(events, files)
        assert record(club) == truth(events), seed
        if style.title and style.dates:
            # Of two files that are opened together, neither is the correction.
            assert asked.keys() <= {"result", "games"}, seed


@each_style
def test_rate_gives_one_event_whole_or_asks(style):
    for seed in seeds(style, 3):
        events, files = story(seed, style, faults=())
        for given in ([file for file in files if file.event == 0], files):
            try:
                found = formats.read(*(file.source for file in given))
            except QuestionError:
                assert given is files or not (style.rounds or style.dates), seed
            else:
                assert [seasons.facts(found.tournament)] == truth(events[:1]), seed
                assert given is not files, seed


@pytest.mark.parametrize("style", [Style(True, True, True), Style(False, False, True)], ids=str)
def test_the_command_asks_the_same_and_takes_the_same_answers(style, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    events, files = story(7, style, faults=PLAIN)
    for file in files:
        (tmp_path / file.name).write_text(file.source.content, "utf-8")
    _, asked, answers = seasons.in_turn(events, files)
    words = ["club", *(file.name for file in files), "--save", "club.json", "--json"]
    assert bool(asked) != style.title
    if asked:
        with pytest.raises(SystemExit, match="2"):
            main(words)
        assert f"--answer {'='.join(next(iter(answers.items())))} " in capsys.readouterr().err
    assert main([*words, *(f"--answer={key}={choice}" for key, choice in answers.items())]) == 0
    assert len(json.loads(capsys.readouterr().out)["events"]) == len(events)
    assert record(loads((tmp_path / "club.json").read_bytes())) == truth(events)


@pytest.mark.parametrize("seed", [3, 4])
@in_a_loop
async def test_the_page_accepts_nothing_until_it_has_the_answers(seed):
    events, files = story(seed, Style(False, True, True))
    tab, user = await Tab.on(), seasons.User(events)
    for file in files:
        await tab.do("take_files", files=[File(file.name, file.source.content.encode())])
        shown = tab.state.importing.preview
        if shown.open_questions:
            with pytest.raises(ValueError, match="Answer this first"):
                await tab.accept()
        for key, choice in user.settled(replace(shown), [file]).answers.items():
            await tab.choose(key, choice)
        await tab.accept()
    assert user.asked and record(tab.club) == truth(events)
