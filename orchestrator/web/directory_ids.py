"""Maps directories to the ids that stand for them in URLs. A URL can name only a directory that a page has linked."""

import hashlib
import os
from pathlib import Path

from orchestrator.errors import InvalidInputError
from orchestrator.web.state_store import StateStore

_ID_LENGTH = 16
_directories_by_id = StateStore("directories")


def get_directory_id(directory: str | Path) -> str:
    """Return the id of `directory`, which stays valid when the dashboard restarts."""
    path = str(Path(directory).resolve())
    directory_id = hashlib.sha256(os.fsencode(path)).hexdigest()[:_ID_LENGTH]
    if directory_id not in _directories_by_id.values:
        _directories_by_id.update({directory_id: path})
    return directory_id


def find_directory(directory_id: str) -> Path | None:
    """Return the directory that has `directory_id`, or None."""
    path = _directories_by_id.values.get(directory_id)
    return Path(path) if path else None


def is_local_directory(repository: str) -> bool:
    """Return whether a run's `repository` is on this host. It may instead be a URL, or on the submitting host."""
    return Path(repository).is_absolute() and Path(repository).is_dir()


def resolve_input_path(text: str) -> Path:
    """Return the absolute path for `text`, which the user has entered."""
    try:
        return Path(text.strip()).expanduser().resolve()
    except RuntimeError:
        raise InvalidInputError(
            f"The path {text!r} names a user that does not exist. For your own home directory, start it with '~/'."
        ) from None
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"Invalid path {text!r}: {error}") from None


def abbreviate_path(path: Path) -> str:
    """Return `path` with the home directory replaced by `~`."""
    return f"~/{path.relative_to(Path.home())}" if Path.home() in path.parents else str(path)
