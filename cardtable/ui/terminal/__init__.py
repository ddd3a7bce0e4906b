"""Getting frames to, and keys from, the terminals that people really have."""
