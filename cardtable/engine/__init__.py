"""What every game stands on. Standard library only, and no I/O."""
