"""Frames in; faces, bodies, hands and light out."""
