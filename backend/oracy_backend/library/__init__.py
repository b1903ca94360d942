"""A school's feedback templates, and what guides the feedback on one recording."""
