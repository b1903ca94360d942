"""The pages for signing in, and for a school, its people and its classes."""
