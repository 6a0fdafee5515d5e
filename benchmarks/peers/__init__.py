"""Compares this product with Claude Code and mini-swe-agent on the same scripted workload."""
