"""From cues to a timeline of estimated states. Runs only where it has been asked for."""
