"""Fits and measures the whole emotion model."""
