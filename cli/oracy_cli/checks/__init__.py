"""The checks that `oracy doctor` makes."""
