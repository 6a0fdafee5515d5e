"""The Symbols tool, with its index and its parser."""
