"""The still of a moment: which frame shows it, and what is drawn there."""
