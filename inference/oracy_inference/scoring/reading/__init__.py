"""Follows a reading through its text, and marks each word."""
