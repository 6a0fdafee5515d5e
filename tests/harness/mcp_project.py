"""The files of a project that has the test MCP server."""

import json
from pathlib import Path

from tests.harness import mcp_server


def build_mcp_files(**entry_keys: object) -> dict[str, str]:
    """Return a `.mcp.json` with the server `db`, and the server's program."""
    entry = {"command": "python3", "args": ["-S", "server.py"], **entry_keys}
    return {".mcp.json": json.dumps({"mcpServers": {"db": entry}}), "server.py": Path(mcp_server.__file__).read_text()}
