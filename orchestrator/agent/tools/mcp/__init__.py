"""The tools of a project's MCP servers."""
