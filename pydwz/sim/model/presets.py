"""Jobs to start from, as the keys of a link."""

from __future__ import annotations

# The default history in small: three runs give it margins, and fit into one batch.
STORY = {"model": "federation", "players": "2000", "runs": "3"}
# The rule set `none` of the published findings keeps the minimum first rating.
NO_CORRECTIONS = {"gap": "350", "rules": "bare"}
