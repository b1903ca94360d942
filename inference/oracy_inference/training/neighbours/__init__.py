"""The network that tells other people's speech from the learner's."""
