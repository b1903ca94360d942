"""Pace, pauses, voice and sound quality."""
