"""Playing line by line, for a screen reader or a pipe. It tells any game from its words."""
