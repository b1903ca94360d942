"""The voice network: how speech sounds, over nine emotions."""
