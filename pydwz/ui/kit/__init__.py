"""What every view is built from. Importing this package loads neither Panel nor Bokeh."""
