"""Why the official DWZ is different, for the calculator and for a person's event."""
