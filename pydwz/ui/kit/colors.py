"""Colours for charts, as in the light theme. css/plot.css puts a CSS variable in each one's place.

So a chart follows light, dark, print and an embed's accent without being drawn again.
"""

ACCENT = "#1d6a54"
GAIN = "#17703a"
LOSS = "#b3261e"
TEXT = "#1b211e"
MUTED = "#59625d"
LINE = "#dcd9cf"
# For a second and a third series that mean neither gain nor loss.
SECOND = "#c9701c"
THIRD = "#9168d6"
