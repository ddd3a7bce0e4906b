"""The screens around the games: picker, set-up, saved games, stats, settings and rules."""
