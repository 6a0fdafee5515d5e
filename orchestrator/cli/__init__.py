"""The `orchestrator` command.

The `*_commands` modules import nothing slow at the top, so that `--help` stays fast: `api` loads each name on first
use, and a command imports any other module that loads pydantic when it runs.
"""
