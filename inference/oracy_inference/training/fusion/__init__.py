"""Fits and measures the fusion of face and voice, on sequences composed of labelled ones."""
