"""The files of pairing programs and game databases."""
