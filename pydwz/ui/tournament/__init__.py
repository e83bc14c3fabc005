"""The tournament view. Only `view` and `chart` need Panel; the rest runs anywhere."""
