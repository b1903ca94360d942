"""Turns a report into what its templates show."""
