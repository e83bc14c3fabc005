"""Ratings, dates and lists of games as people type and paste them."""
