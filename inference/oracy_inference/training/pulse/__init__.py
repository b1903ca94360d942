"""Checks the pulse, which is a formula and has nothing to fit."""
