"""Probing, cutting, decoding and playback renditions."""
