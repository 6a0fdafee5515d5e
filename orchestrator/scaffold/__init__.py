"""Drafts a scenario from a project's files, a dry run, a conversation or a CC-Loop configuration."""
