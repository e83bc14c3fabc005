"""The people of the record: their list, and the course of each."""
