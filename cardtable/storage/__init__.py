"""What is kept on disk for a player: saves, settings, history and standings."""
