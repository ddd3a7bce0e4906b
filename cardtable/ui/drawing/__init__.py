"""Cells, card faces, sprites and motion: plain Python, with no widget in it."""
