"""Fluency, prosody, pronunciation and overall, as experts would score them."""
