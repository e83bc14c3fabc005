"""The calculator's entries in the store. It is no part of the first download."""
