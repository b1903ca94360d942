"""Picture tracks in, findings out."""
