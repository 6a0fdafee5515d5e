"""Builds a message from the user's text, and attaches the images whose paths it contains."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from orchestrator.agent.tools import images
from orchestrator.agent.tools.base import ToolError
from orchestrator.errors import InvalidInputError
from orchestrator.records.journal import Image, UserMessage
from orchestrator.text import replace_surrogates

MAX_IMAGES = 20
_MAX_PATH_CHARACTERS = 400
_IMAGE_SUFFIX = re.compile(rf"(?i)({'|'.join(map(re.escape, images.IMAGE_SUFFIXES))})\b")
_PATH_START = re.compile(r"""(?:^|(?<=[\s"'`(<@=]))\S""")


def build_message(text: str, working_directory: Path) -> tuple[UserMessage, list[Path]]:
    """Return the message for `text`, and the paths of its images. Relative paths start at `working_directory`."""
    candidates = (_find_path(text, suffix.end(), working_directory) for suffix in _IMAGE_SUFFIX.finditer(text))
    paths = list(dict.fromkeys(path for path in candidates if path))
    if len(paths) > MAX_IMAGES:
        raise InvalidInputError(f"The message names {len(paths)} images; at most {MAX_IMAGES} can be attached.")
    return UserMessage(text=replace_surrogates(text), images=tuple(map(_load_image, paths))), paths


def _load_image(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return images.load_image(file, str(path))
    except (OSError, ToolError) as error:
        raise InvalidInputError(str(error)) from None


def _find_path(text: str, end_index: int, working_directory: Path) -> Path | None:
    """Return the longest path of an existing file that ends at `end_index` in `text`."""
    line = text[max(0, end_index - _MAX_PATH_CHARACTERS) : end_index].rpartition("\n")[2]
    for start in _PATH_START.finditer(line):
        literal = line[start.start() :]
        # A terminal inserts a dropped file's path as it is, quoted, escaped with backslashes, or as a URL.
        for name in (literal, re.sub(r"\\(.)", r"\1", literal), unquote(literal.removeprefix("file://"))):
            if "\0" not in name and (path := working_directory / os.path.expanduser(name)).is_file():  # noqa: PTH111
                return path
    return None
