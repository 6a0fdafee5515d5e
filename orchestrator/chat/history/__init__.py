"""Keeps a backup of each git directory, and restores it if a command removes or damages the history."""
