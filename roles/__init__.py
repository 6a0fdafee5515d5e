"""The built-in roles, one Markdown file each."""
