"""The one table reader. `reader` is its entrance."""
