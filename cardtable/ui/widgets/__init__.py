"""Textual widgets, and nothing else."""
