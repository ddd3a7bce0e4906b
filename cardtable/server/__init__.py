"""The server: many apps in one process, each at the far end of a connection.

A transport, in `ssh/` or `web/`, carries bytes and says who is there. It gives `connections.py` a
`Wire` and `session.py` a `Client`. Limits, admission and fairness are all outside it.
"""
