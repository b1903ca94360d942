"""The PyTorch networks that make up the emotion model."""
