"""Tables with a row for each game or match."""
