"""The simulator's view. Only view.py, gallery.py and charts.py need Panel."""
