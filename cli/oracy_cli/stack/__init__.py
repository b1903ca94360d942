"""The embedded services: what they are, how they are fetched, and how they are kept running."""
