"""The simulator's view. Its state and actions need no Panel; layout.py and what it uses do."""
