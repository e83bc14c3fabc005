"""The German chess rating (Deutsche Wertungszahl, DWZ)."""
