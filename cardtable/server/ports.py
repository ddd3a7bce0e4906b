"""The usual ports. Every launch reads them for `--help`, so this imports nothing."""

PORT = 2222
WEB_PORT = 8222
