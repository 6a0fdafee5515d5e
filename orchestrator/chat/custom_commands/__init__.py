"""The slash commands that Markdown files define, in the format of Claude Code."""
