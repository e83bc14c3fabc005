import asyncio
from functools import partial

import pytest

from pydwz.forecast import Forecaster
from pydwz.ui.forecast import state
from tests.ui.forecast.captain import Captain


@pytest.fixture
def captain(monkeypatch):
    monkeypatch.setattr(state, "Forecaster", partial(Forecaster, runs=500))
    with asyncio.Runner() as runner:
        yield partial(Captain, runner)
