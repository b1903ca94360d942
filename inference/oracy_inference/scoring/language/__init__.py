"""What was said, and how smoothly: rates, hesitations, vocabulary and the topic."""
