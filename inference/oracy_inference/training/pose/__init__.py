"""Fits and checks the pose network, and checks the signs on the face."""
