"""Reviews and puzzles. A move is judged from its player's Sight, so only by what they knew."""
