import pytest

from tests.rules.official_cases import ALL


@pytest.mark.parametrize("case", ALL, ids=lambda case: case.__name__)
def test_official(case):
    case()
