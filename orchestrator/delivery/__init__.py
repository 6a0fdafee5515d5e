"""Delivers a run's commits to the user's repository, and imports the user's commits from the result branch."""
