"""Renders a run as text, HTML and export files."""
