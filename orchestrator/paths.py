"""Locates the state directory without importing `settings`, which would delay chat's first prompt."""

import os
from pathlib import Path

import platformdirs

PRIVATE_REDIS_URL_FILE = Path("redis/url")
"""Relative to the state directory."""


def get_state_directory() -> Path:
    """Return ORCHESTRATOR_HOME, or else the platform's state directory, as a resolved path."""
    directory = os.environ.get("ORCHESTRATOR_HOME") or platformdirs.user_state_dir("orchestrator")
    return Path(directory).expanduser().resolve()


def get_transaction_directory() -> Path:
    """Return the directory that holds the journal of each `pull --apply` in progress."""
    return get_state_directory() / "transactions"
