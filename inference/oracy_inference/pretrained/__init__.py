"""The pretrained models: where each comes from, and how it is made ready to serve."""
