"""Hex maps: their files, their words, their geometry and the ways across them."""
