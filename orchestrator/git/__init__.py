"""Runs git, and maintains a host's mirror of a run's commits."""
