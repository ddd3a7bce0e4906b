"""Who holds which seat, computers taking their turns, and what is kept on disk."""
