"""“Meine DWZ”: one player's next years, at `#view=simulator&model=player`."""
