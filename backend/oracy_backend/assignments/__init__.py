"""The tasks that teachers set."""
