"""Stored analyses."""
