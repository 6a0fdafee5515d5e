"""Provides a check with the ignored files that it needs, such as generated sources, and reports the stale ones."""
