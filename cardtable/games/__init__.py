"""One folder for each game. The catalogue finds them by looking here, so none is listed."""
