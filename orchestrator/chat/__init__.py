"""The interactive assistant: a frontend of the agent loop that works in the user's own directory, without Redis.

`repl`, `terminal_input` and `options` import little, so that the prompt appears while the rest loads in the background.
"""
