"""Moved to server/connections.py."""

from cardtable.server.connections import Connection

__all__ = ["Connection"]
