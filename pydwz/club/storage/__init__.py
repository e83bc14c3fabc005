"""The record as data: its history, its documents, and what earlier releases stored."""
