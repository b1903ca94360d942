"""A synthetic voice, and the meaning of sentences."""
