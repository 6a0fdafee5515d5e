"""Finds the package indexes and their logins in the package managers' configuration."""
