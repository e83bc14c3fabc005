"""From what was read to a preview of what it does to the record."""
