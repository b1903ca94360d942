"""Speed and accuracy figures. See docs/figures.md."""
