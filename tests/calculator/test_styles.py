"""The calculator's style sheets are on the page in every view."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_no_other_view_uses_a_class_that_the_calculator_styles():
    styles = "\n".join(path.read_text("utf-8") for path in ROOT.glob("site/css/calculator*.css"))
    own = set(re.findall(r"^\s*\.([\w-]+)", styles, re.MULTILINE))
    assert "games" in own
    for path in ROOT.glob("pydwz/ui/*/*.html"):
        if path.parent.name not in ("calculator", "publish"):
            used = " ".join(re.findall(r'class="([^"{]*)', path.read_text("utf-8"))).split()
            assert not own.intersection(used), path
