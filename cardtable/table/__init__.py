"""A match in progress: its seating, its computers, and a terminal's access to its seats."""
