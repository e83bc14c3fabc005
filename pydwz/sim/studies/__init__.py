"""Questions that take many simulations: sweeps, the search, the findings, the assumptions."""
