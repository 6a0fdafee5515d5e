"""The `claude-code` runner: model calls through headless Claude Code."""
