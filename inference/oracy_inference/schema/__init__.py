"""Typed segments, tracks and reports. Imports nothing heavier than NumPy."""
