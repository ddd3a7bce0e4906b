"""The browser transport: it serves one page, which draws an app's cells and sends back its keys.

The page and the server talk over a WebSocket. `messages.py` lists all that either may say.
"""
