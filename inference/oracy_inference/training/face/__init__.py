"""Fits and checks the face network."""
