"""The calculator's fold with its bin and its file. It is no part of the first download."""
