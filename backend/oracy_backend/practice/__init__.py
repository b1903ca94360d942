"""One sentence of a recording, said again."""
