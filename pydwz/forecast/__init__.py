"""What the rest of a tournament or a league will bring, by a model fitted to real games."""
