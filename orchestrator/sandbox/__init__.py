"""Runs commands under an operating-system sandbox."""
