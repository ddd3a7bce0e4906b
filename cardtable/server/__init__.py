"""The server: many apps in one process, each at the far end of an SSH connection."""
