"""The forms of `schools.pages`, in modules of the same names."""
