"""Builds the static site: fetch pinned packages, compile, split into parts, assemble.

Only the standard library is imported here, so that a bare Python can build.
"""


class BuildError(OSError):
    """The build cannot go on; the message says what to do."""
