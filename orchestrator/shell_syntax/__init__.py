"""Parses Bash without running it. Each caller applies its own policy to the result."""
