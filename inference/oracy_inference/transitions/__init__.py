"""Finds the moments at which the way a learner comes across changes."""
