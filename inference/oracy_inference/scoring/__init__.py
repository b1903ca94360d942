"""Tracks in, findings out."""
