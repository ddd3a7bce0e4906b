"""The screens that only remote players have."""
