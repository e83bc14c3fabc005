"""The page to publish: one HTML file with an event or the whole club."""
