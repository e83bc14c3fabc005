"""The simulator's view. Only view.py and charts.py need Panel."""
