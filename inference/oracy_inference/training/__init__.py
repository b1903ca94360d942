"""Recipes that fit Oracy's own networks, and evaluations through the serving code."""
