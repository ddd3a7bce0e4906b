"""The SSH transport: it carries bytes, and says whose key has been proved."""
