"""Loads a project's own configuration for agents: instructions, skills, agents and MCP servers."""
