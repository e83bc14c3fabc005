"""The DSB's own files: the report of an event, and what comes with its player list."""
