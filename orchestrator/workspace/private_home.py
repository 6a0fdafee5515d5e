"""The directory that a workspace's commands have as HOME."""

from dataclasses import dataclass
from pathlib import Path

from orchestrator.workspace.user_tools import CACHE_NAME_BY_HOME_PATH


@dataclass(frozen=True)
class PrivateHome:
    """A home directory with the user's harmless git settings, and with links to the tools' directories in the cache."""

    directory: Path
    cache_directory: Path
    git_config: bytes

    def create_content(self) -> None:
        """Fill `directory`, which must be empty: this process would follow a link that a command has left."""
        for path, name in CACHE_NAME_BY_HOME_PATH.items():
            (self.directory / path).parent.mkdir(exist_ok=True)
            (self.directory / path).symlink_to(self.cache_directory / name)
        if self.git_config:
            (self.directory / ".gitconfig").write_bytes(self.git_config)

    def build_java_options(self, temporary_directory: Path) -> str:
        """Return the JVM options for a sandbox without namespaces. The JVM ignores HOME and TMPDIR."""
        return f'-Duser.home="{self.directory}" -Djava.io.tmpdir="{temporary_directory}"'
