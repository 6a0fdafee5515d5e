"""Terminals: programs on pseudo-terminals that this process owns, and that any number of windows can show."""
