"""The tasks that teachers set, and the accommodations that they make for a learner."""
