"""Builds the environment variables and the sandbox policy of a workspace's commands."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.git.mirror import Mirror
from orchestrator.sandbox.environment import build_command_environment
from orchestrator.sandbox.host_paths import list_installation_paths
from orchestrator.sandbox.network.indexes.project_files import get_commit_files
from orchestrator.sandbox.policy import SandboxPolicy, build_policy
from orchestrator.scenario import Isolation, Scenario
from orchestrator.workspace.caches import ToolCache
from orchestrator.workspace.dependencies.linker import DependencyLinker
from orchestrator.workspace.history.loader import HistoryLoader
from orchestrator.workspace.private_copies import add_private_copies
from orchestrator.workspace.private_home import PrivateHome


@dataclass(frozen=True)
class CommandAccess:
    """What the commands in `workspace_directory` get from the run and the host. They cannot read `private_paths`."""

    mirror: Mirror
    scenario: Scenario
    workspace_directory: Path
    linker: DependencyLinker
    home: PrivateHome
    cache: ToolCache
    private_paths: Sequence[Path]
    isolation: Isolation

    def build_environment(self, temporary_directory: Path) -> dict[str, str]:
        """Return the commands' variables, apart from PATH."""
        sandbox = self.scenario.sandbox
        granted_paths = (*sandbox.read, *sandbox.write, *sandbox.sockets) if sandbox else ()
        map_paths = self.linker.build_variable_mapping(Path(path).expanduser().resolve() for path in granted_paths)
        env = build_command_environment(
            sandbox, self.home.directory, temporary_directory, self.cache.directory, map_paths
        )
        if sandbox and self.isolation != "full":  # Commands have the host's /tmp, which they cannot write.
            env.setdefault("XDG_RUNTIME_DIR", str(temporary_directory))  # pnpm 12 creates its locks there.
            java_options = (self.home.build_java_options(temporary_directory), env.get("JAVA_TOOL_OPTIONS"))
            env["JAVA_TOOL_OPTIONS"] = " ".join(filter(None, java_options))
        return env

    def build_sandbox_policy(
        self, readable_paths: Iterable[Path], writable_paths: Iterable[Path]
    ) -> SandboxPolicy | None:
        """Return the policy that grants the workspace's own paths, which must exist. None if there is no sandbox."""
        sandbox = self.scenario.sandbox
        if sandbox is None:
            return None
        mirror = self.mirror
        readable_paths = [*readable_paths, *self.linker.list_readable_paths()]
        if self.scenario.script:
            readable_paths += list_installation_paths(Path(sys.prefix))
        policy = build_policy(readable_paths, writable_paths, self.private_paths, sandbox, self.isolation)
        policy = replace(
            policy,
            # `build_policy` drops a path that does not exist, and the history is loaded later.
            readable_paths=(*policy.readable_paths, HistoryLoader(mirror).objects_directory.resolve()),
            project_files=get_commit_files(mirror.git, mirror.trusted_commit, mirror.origin.subdirectory),
        )
        policy = add_private_copies(policy, self.linker.list_package_directories(), self.cache.overlays)
        aliases = {self.home.directory: Path.home()}
        if not mirror.origin.is_url:
            aliases[self.workspace_directory] = Path(mirror.origin.location).parent
        return policy.with_aliases(aliases)
