"""A learner's reports over time, for them and for their parents."""
