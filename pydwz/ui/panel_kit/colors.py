"""Colours for charts. Each stands for a CSS variable, which css/panel.css puts in its place.

So a chart follows light, dark, print and an embed's accent without being drawn again.
"""

ACCENT = "#000001"
GAIN = "#000002"
LOSS = "#000003"
TEXT = "#000005"
MUTED = "#000006"
LINE = "#000007"
SURFACE = "#000008"
# For a second and a third series that mean neither gain nor loss.
SECOND = "#000009"
THIRD = "#00000a"
