"""Pairing a Swiss (Schweizer System) by FIDE's Dutch rules. See docs/competitions.md."""
