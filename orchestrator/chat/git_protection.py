"""Protects git's configuration and history from each command that can write."""

from collections.abc import Callable

from orchestrator.agent.tools.context import ToolContext
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.chat.history.guard import GitHistoryGuard
from orchestrator.sandbox.git_config_monitor import GitConfigMonitor
from orchestrator.text import format_list


class GitProtection:
    """Starts and ends the config monitor and `history_guard` together."""

    def __init__(
        self,
        runner: ChatCommandRunner,
        context: ToolContext,
        history_guard: GitHistoryGuard,
        warn_user: Callable[[str], None],
    ) -> None:
        self._runner = runner
        self._context = context
        self._history_guard = history_guard
        self._warn_user = warn_user
        self._git_monitor: GitConfigMonitor | None = None

    def begin_command(self) -> None:
        git_directories = self._runner.project.list_git_directories()
        self._history_guard.begin_command(git_directories, self._runner.read_only_packs)
        self._git_monitor = GitConfigMonitor(git_directories)

    def end_command(self) -> None:
        """Revert the forbidden changes since `begin_command`, if it has been called."""
        if self._git_monitor:
            reverted_paths = self._git_monitor.revert_changes()
            self._git_monitor = None
            if reverted_paths:
                names = format_list(map(self._context.format_path, reverted_paths))
                warning = f"Reverted the change to {names}, because git would run it outside the sandbox."
                self._warn_user(warning)
            self._history_guard.end_command()  # After the reversal, because it runs git on the repository.
