"""Moved to server/session.py."""

from cardtable.server.session import Session

__all__ = ["Session"]
