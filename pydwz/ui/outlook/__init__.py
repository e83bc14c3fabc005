"""The outlook below the calculator's result."""
