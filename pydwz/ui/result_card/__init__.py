"""The calculator's result for the share sheet: a download of its own."""
