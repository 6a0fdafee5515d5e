"""Replays the commits of a repository as runs. See docs/replay.md."""
