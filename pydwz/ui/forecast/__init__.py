"""The forecast on an event's page."""
