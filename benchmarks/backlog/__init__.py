"""Measures backlogs: on a real history, against serial execution, and with many tasks."""
