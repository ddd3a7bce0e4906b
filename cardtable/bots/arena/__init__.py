"""Computer players against each other, many games at a time."""
