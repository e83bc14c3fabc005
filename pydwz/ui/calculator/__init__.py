"""The calculator: its answers as HTML, made without Panel so that they come first."""
