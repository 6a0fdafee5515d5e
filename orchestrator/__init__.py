"""Drives a repository toward a goal with model agents. The Python API is `orchestrator.api`."""
