"""Findings and templates in, the report with its moments out."""
