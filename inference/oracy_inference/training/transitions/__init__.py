"""Measures the search for transitions on recordings whose changes are known."""
