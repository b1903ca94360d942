"""Keeping each school's rows from every other school."""
