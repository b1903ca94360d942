"""Voice activity, loudness, pitch and words."""
