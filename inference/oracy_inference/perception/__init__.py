"""Segments in, tracks out."""
