"""Values are shown and typed in the reader's words, while links keep theirs."""

import pytest

from pydwz.sim.model.job import Job
from pydwz.sim.model.settings import MODEL_SETTINGS, RULE_SET, SETTINGS, Number, shown
from pydwz.text import ENGLISH, GERMAN, InputError


@pytest.mark.parametrize("say", [GERMAN, ENGLISH])
def test_whatever_is_shown_can_be_typed(say):
    for key, setting in (SETTINGS | MODEL_SETTINGS["federation"] | {"rules": RULE_SET}).items():
        if isinstance(setting, Number):
            values = [setting.low, setting.high, *[None] * setting.optional]
            values += [1.125] * (not setting.whole and setting.low <= 1.125 <= setting.high)
        else:
            values = getattr(setting, "options", (True, False))
        for value in values:
            assert setting.read(key, shown(setting, value, say)) == value


def test_a_link_keeps_its_own_words():
    typed = {"leavers": "die Schwächsten", "floor": "Aus", "age_mix": "ja", "fixed_k": "aus"}
    link = {"leavers": "weakest", "age_mix": "on", "floor": "off", "runs": "60", "seed": "1"}
    assert Job.from_dict(typed).link() == link


@pytest.mark.parametrize(
    ("key", "words"), [("leavers", "„Irgendwer“ oder „Die Schwächsten“"), ("floor", "an oder aus")]
)
def test_a_german_refusal_offers_german_words(key, words):
    with pytest.raises(InputError) as refused:
        SETTINGS[key].read(key, "vielleicht")
    assert words in refused.value.text.de
