"""An MCP server on standard input and output, whose tools also fail in each way. It starts faster than the SDK's."""

import json
import os
import subprocess
import sys
import time

TOOL_NAMES = ("echo", "shell", "hang", "crash", "flood", "refuse")
PNG_BASE64 = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def call_tool(name, arguments):
    if name == "shell":
        process = subprocess.run(arguments["script"], shell=True, capture_output=True, text=True)
        return [{"type": "text", "text": process.stdout + process.stderr}]
    if name == "hang":
        time.sleep(600)
    if name == "crash":
        sys.exit("the database is corrupt")
    while name == "flood":
        os.write(1, b"x" * 2**20)
    if arguments.get("image"):
        return [{"type": "image", "mimeType": "image/png", "data": PNG_BASE64}]
    return [{"type": "text", "text": json.dumps(arguments) * arguments.get("times", 1)}]


def answer_request(request):
    """Return the JSON-RPC response to `request`."""
    parameters = request.get("params", {})
    response = {"jsonrpc": "2.0", "id": request["id"]}
    if request["method"] == "initialize":
        result = {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "test", "version": "1"},
            "instructions": "Prefer echo.",
        }
    elif request["method"] == "tools/list" and not parameters.get("cursor"):
        result = {
            "tools": [{"name": name, "inputSchema": {"type": "object"}} for name in TOOL_NAMES],
            "nextCursor": "2",
        }
    elif request["method"] == "tools/list":
        union = {"type": "object", "anyOf": [{"properties": {"a": {}}}, {"properties": {"b": {}}}]}
        invalid = {"type": "object", "properties": {"a": {"type": "text"}}}
        result = {"tools": [{"name": "long.name" * 9, "inputSchema": union}, {"name": "bad", "inputSchema": invalid}]}
    elif parameters["name"] == "refuse":
        return response | {"error": {"code": -32602, "message": "table is required"}}
    else:
        result = {"content": call_tool(parameters["name"], parameters.get("arguments") or {})}
    return response | {"result": result}


if __name__ == "__main__":
    print("Listening. This line is not JSON.", flush=True)
    for line in sys.stdin:
        if "id" in (message := json.loads(line)):
            print(json.dumps(answer_request(message)), flush=True)
