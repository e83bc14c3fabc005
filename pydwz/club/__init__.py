"""A club's people and events."""
