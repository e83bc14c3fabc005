"""The laboratory: a list of questions, each with a small screen. A part of the simulator."""
