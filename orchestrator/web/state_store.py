"""The values that the dashboard keeps across restarts, in the state directory."""

import dbm.sqlite3
import logging
import os
from collections.abc import Mapping
from functools import cached_property

from orchestrator.errors import InvalidInputError
from orchestrator.settings import load_settings

logger = logging.getLogger(__name__)


class StateStore:
    """A mapping of strings that is read from its file once. If the file fails, it works in memory only."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def values(self) -> dict[str, str]:
        """The current entries. Each change replaces the dict."""
        try:
            with dbm.sqlite3.open(self._get_path(), "c") as database:
                return {os.fsdecode(key): os.fsdecode(value) for key, value in database.items()}
        except (OSError, InvalidInputError) as error:
            logger.warning("Cannot read the dashboard's %s: %s", self._name, error)
            return {}

    def update(self, changes: Mapping[str, str | None]) -> None:
        """Set the entries in `changes`, and remove those whose value is None."""
        self.values = {key: value for key, value in (self.values | dict(changes)).items() if value is not None}
        try:
            with dbm.sqlite3.open(self._get_path(), "c") as database:
                for key, value in changes.items():
                    if value is None:
                        database.pop(os.fsencode(key), None)
                    else:
                        database[os.fsencode(key)] = os.fsencode(value)
        except (OSError, InvalidInputError) as error:
            logger.warning("Cannot save the dashboard's %s: %s", self._name, error)

    def _get_path(self) -> str:
        return str(load_settings().ensure_directory("dashboard") / f"{self._name}.sqlite3")
