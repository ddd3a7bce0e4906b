"""Who is here, and the tables that they share. Nothing in it knows of SSH or of screens."""
