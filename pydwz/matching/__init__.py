"""Same person, same game, same event: certain, or ask."""
