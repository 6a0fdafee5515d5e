"""The hard rules, which refuse destructive commands and access to credentials in every permission mode."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path, PurePath

from orchestrator.agent.tools.base import ToolError
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.git.excludes import GENERATED_PATTERNS
from orchestrator.shell_syntax import parser
from orchestrator.shell_syntax.expansion import MANY, UNKNOWN, Words
from orchestrator.shell_syntax.parser import ShellSyntaxError, SimpleCommand
from orchestrator.shell_syntax.wrappers import unwrap_command

_MAX_PATH_CHARACTERS = 4096
_MAX_ALIAS_DEPTH = 5
_MAX_RUNNER_ARGUMENTS = 50
_REMOVING_PROGRAMS = ("rm", "shred", "mv", "rsync")
# These use a file's name or metadata, never its content.
_METADATA_COMMANDS = (
    "echo",
    "printf",
    "ls",
    "test",
    "stat",
    "touch",
    "find",
    "basename",
    "dirname",
    "git check-ignore",
)
_GIT_OPTIONS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
# An alias cannot override a built-in subcommand, so these need no lookup.
_GIT_BUILTINS = ("status", "diff", "log", "show", "add", "commit", "branch", "grep", "ls-files", "rev-parse", "config")
# These run a package or a module that their arguments name.
_PACKAGE_RUNNER = re.compile(
    r"(?:npx|pnpx|bunx|uvx|c8|nyc|(?:npm|pnpm|yarn|bun) (?:exec|dlx|x)"
    r"|(?:pipx|uv tool|(?:python[\d.]* -m )?coverage) run) "
)
_RECURSIVE_REMOVAL_PACKAGES = ("rimraf", "del-cli", "trash-cli", "premove")
_FORCE_PUSH_SETTING = re.compile(r"(?i)remote\..*\.(mirror|push=\+)")


class Violation(StrEnum):
    """A broken hard rule. The value is the reason that the model is given."""

    WIPES_PROJECT = "it could wipe the project or the home directory (name the paths, if they are computed)"
    FORCES_PUSH = "it is a forced push"
    DISCARDS_WORK = "it would discard uncommitted work"
    TOUCHES_CREDENTIALS = "it touches credentials"


class HardRuleError(ToolError):
    """A call breaks a hard rule. `summary` is for the user; the message adds an instruction for the model."""

    def __init__(self, violation: Violation) -> None:
        self.violation = violation
        self.summary = f"Refused by a hard rule: {violation}"
        super().__init__(f"{self.summary}. Don't look for another way; the user can do it themselves.")


def check_command(script: str, runner: ChatCommandRunner, directory: Path | None = None) -> list[SimpleCommand]:
    """Parse `script` as if it ran in `directory`, by default the working directory, and return its simple commands.

    Raises:
        HardRuleError: One of the commands breaks a rule.
        ToolError: `script` cannot be parsed.
    """
    variables = {"HOME": str(runner.project.home), "TMPDIR": str(runner.temporary_directory)}
    try:
        commands = parser.parse_commands(script, directory or runner.working_directory, variables)
    except ShellSyntaxError as error:
        raise ToolError(f"Refused: {error}. Write it more plainly.") from error
    for command in commands:
        _check_package_runner(command, runner)
        if violation := _find_violation(command, runner):
            raise HardRuleError(violation)
    return commands


def split_git_command(command: SimpleCommand) -> tuple[SimpleCommand, list[str]]:
    """Return git's subcommand with its arguments, in the directory that `-C` names, and the settings from `-c`."""
    remaining_words = list(command.words[1:])
    settings = []
    while remaining_words and remaining_words[0].startswith("-"):
        option, _, value = remaining_words.pop(0).partition("=")
        if option in _GIT_OPTIONS_WITH_VALUE and not value and remaining_words:
            value = remaining_words.pop(0)
        if option in ("-C", "--work-tree"):
            command = SimpleCommand(command.words, command.resolve_path(value))
        elif option in ("-c", "--config-env"):
            settings.append(value)
    return SimpleCommand(tuple(remaining_words), command.directory), settings


def _check_package_runner(command: SimpleCommand, runner: ChatCommandRunner) -> None:
    """Raise HardRuleError if `command` is a runner such as `npx`, and what it runs breaks a rule."""
    if not command.words:
        return
    program, *arguments = command.words
    if not _PACKAGE_RUNNER.match(" ".join([PurePath(program).name, *arguments])):
        return
    scripts = set[str]()
    for words in _iter_inner_commands(arguments):
        wrapped = unwrap_command(words)
        scripts.update(wrapped.scripts)
        if words[0] in ("-c", "--call") and program.endswith(("npx", "npm", "pnpm")):
            scripts.update(words[1:2])
        elif words[0].startswith("--call="):
            scripts.add(arguments[-len(words)].removeprefix("--call="))
        for inner_words in (words, *wrapped.commands):
            if violation := _check_program(SimpleCommand(inner_words, command.directory), runner):
                raise HardRuleError(violation)
    for script in scripts:
        check_command(script.replace(MANY, "$(:)").replace(UNKNOWN, "${_unknown}"), runner, command.directory)


def _iter_inner_commands(arguments: list[str]) -> Iterator[Words]:
    """Yield each suffix of a runner's `arguments`. Any of them may be the command, so that no option can hide it."""
    for index, word in enumerate(arguments[:_MAX_RUNNER_ARGUMENTS]):
        package = re.split("@|==", word)[0] or word  # Without its version.
        if package in _RECURSIVE_REMOVAL_PACKAGES:
            yield ("rm", "-r", *arguments[index + 1 :])
        elif UNKNOWN not in package:
            yield (package, *arguments[index + 1 :])


def _has_option(words: Words, short_options: str, *long_options: str) -> bool:
    """Return whether `words` has one of the options: alone, in a cluster or, as git and GNU allow, abbreviated."""
    for word in words[: _find_end_of_options(words)]:
        if word.startswith("--"):
            if any(option.startswith(word.partition("=")[0]) for option in long_options):
                return True
        elif word.startswith("-") and set(word[1:]) & set(short_options):
            return True
    return False


def _list_operands(words: Words) -> list[str]:
    end_index = _find_end_of_options(words)
    return [word for word in words[1:end_index] if word and not word.startswith("-")] + list(words[end_index + 1 :])


def _find_end_of_options(words: Words) -> int:
    return words.index("--") if "--" in words else len(words)


def _find_violation(command: SimpleCommand, runner: ChatCommandRunner) -> Violation | None:
    if violation := _check_program(command, runner):
        return violation
    return Violation.TOUCHES_CREDENTIALS if _touches_credentials(command, runner) else None


def _check_program(command: SimpleCommand, runner: ChatCommandRunner) -> Violation | None:
    program = PurePath(command.words[0]).name if command.words else ""
    # A computed program name is checked as each of the programs that the rules know.
    is_computed = UNKNOWN in program
    if (program in _REMOVING_PROGRAMS or is_computed) and (violation := _check_removal(command, program, runner)):
        return violation
    if program == "git" or is_computed:
        return _check_git_command(command, runner)
    return None


def _touches_credentials(command: SimpleCommand, runner: ChatCommandRunner) -> bool:
    uses_only_metadata = any(" ".join(command.words[:length]) in _METADATA_COMMANDS for length in (1, 2))
    for word in (*command.reads, *command.writes, *command.words[1:]):
        if len(word) >= _MAX_PATH_CHARACTERS:
            continue
        # Also check the path in --file=PATH, @PATH and HEAD:PATH.
        for name in {word, re.split("[=@:]", word)[-1]}:
            resolved_path = command.resolve_path(name)
            is_exempt = uses_only_metadata and resolved_path.is_relative_to(runner.working_directory)
            if not is_exempt and runner.project.is_credential(resolved_path):
                return True
    return False


def _check_removal(command: SimpleCommand, program: str, runner: ChatCommandRunner) -> Violation | None:
    operands = _list_removed_operands(command.words, program)
    is_recursive = (
        program in ("mv", "rsync") or _has_option(command.words, "rR", "--recursive") or MANY in "".join(operands)
    )
    if not is_recursive and UNKNOWN in program:
        return None
    # Removing a symlink leaves its target alone, unless a trailing slash leads through it.
    removed_paths = {
        command.resolve_path(word)
        for word in operands
        if word.endswith(("/", UNKNOWN)) or not command.get_path(word).is_symlink()
    }
    project = runner.project
    git_directory = project.root / ".git"
    protected_paths = {project.working_directory, project.root, project.home, git_directory, git_directory / "objects"}
    if is_recursive and any(protected.is_relative_to(path) for protected in protected_paths for path in removed_paths):
        return Violation.WIPES_PROJECT
    if program == "mv":  # The files still exist afterwards.
        return None
    if any(_is_emptied(protected, removed_paths, is_recursive=is_recursive) for protected in protected_paths):
        return Violation.WIPES_PROJECT
    directories = [str(path) for path in removed_paths if path.is_relative_to(project.root) and path.is_dir()]
    if is_recursive and directories and _has_changes(runner, project.root, directories, include_untracked=False):
        return Violation.DISCARDS_WORK
    if _contains_earlier_work(removed_paths, runner):
        return Violation.DISCARDS_WORK
    return None


def _list_removed_operands(words: Words, program: str) -> list[str]:
    operands = _list_operands(words)
    if program == "mv":
        return operands if _has_option(words, "t", "--target-directory") else operands[:-1]
    if program == "rsync":
        return operands[-1:] if any(word.startswith("--del") for word in words) else []
    return operands


def _contains_earlier_work(paths: set[Path], runner: ChatCommandRunner) -> bool:
    """Return whether `paths` include uncommitted files from before this chat.

    Those are the user's work. Later files may be the agent's own scratch files.
    """
    root = runner.project.root
    pathspecs = [str(path) for path in paths if path.is_relative_to(root) and os.path.lexists(path)]
    if not pathspecs:
        return False
    arguments = ["--literal-pathspecs", "ls-files", "-z", "--modified", "--others", "--exclude-standard"]
    arguments += [f"--exclude={pattern}" for pattern in GENERATED_PATTERNS]
    listing = runner.query_git(root, *arguments, "--", *pathspecs) or ""
    files = [root / name for name in listing.split("\0") if name and os.path.lexists(root / name)]
    return any(file.lstat().st_mtime < runner.start_time for file in files)


def _is_emptied(directory: Path, removed_paths: set[Path], *, is_recursive: bool) -> bool:
    """Return whether removing `removed_paths` deletes all visible entries of `directory`, other than a single file."""
    with suppress(OSError):
        entries = {entry for entry in directory.iterdir() if not entry.name.startswith(".") and not entry.is_symlink()}
        if entries <= removed_paths:
            has_subdirectory = any(entry.is_dir() for entry in entries)
            return is_recursive if has_subdirectory else len(entries) > 1
    return False


def _check_git_command(command: SimpleCommand, runner: ChatCommandRunner, alias_depth: int = 0) -> Violation | None:
    subcommand, settings = split_git_command(command)
    words = subcommand.words
    if not words:
        return None
    name = words[0]
    may_be_push = name == "push" or (UNKNOWN in name and command.words[0] == "git")
    if may_be_push and _is_forced_push(words, settings):
        return Violation.FORCES_PUSH
    if words[:2] in (("stash", "drop"), ("stash", "clear")):
        return Violation.DISCARDS_WORK
    if words[:2] == ("worktree", "remove") and _has_option(words, "f", "--force"):
        return Violation.DISCARDS_WORK
    cleans_ignored_files = name == "clean" and _has_option(words, "xX") and not _has_option(words, "n", "--dry-run")
    if cleans_ignored_files and runner.secret_files:
        return Violation.TOUCHES_CREDENTIALS
    if (pathspecs := _list_overwritten_paths(words)) is not None:
        if any(UNKNOWN in pathspec for pathspec in pathspecs):
            pathspecs = []
        has_changes = _has_changes(runner, subcommand.directory, pathspecs, include_untracked=True)
        return Violation.DISCARDS_WORK if has_changes else None
    if name in _GIT_BUILTINS or UNKNOWN in "".join((name, *settings)) or alias_depth > _MAX_ALIAS_DEPTH:
        return None
    return _check_git_alias(subcommand, settings, runner, alias_depth)


def _is_forced_push(words: Words, settings: list[str]) -> bool:
    return (
        _has_option(words, "fd", "--force", "--force-with-lease", "--mirror", "--delete", "--prune")
        or any(refspec[:1] in "+:" for refspec in _list_operands(words))
        or any(_FORCE_PUSH_SETTING.match(setting) for setting in settings)
    )


def _check_git_alias(
    subcommand: SimpleCommand, settings: list[str], runner: ChatCommandRunner, alias_depth: int
) -> Violation | None:
    name, *arguments = subcommand.words
    setting_options = [word for setting in settings for word in ("-c", setting)]
    alias = runner.query_git(subcommand.directory, *setting_options, "config", f"alias.{name}")
    if not alias:
        return None
    if alias.startswith("!"):
        check_command(alias[1:], runner, subcommand.directory)
        return None
    expanded_command = SimpleCommand(("git", *alias.split(), *arguments), subcommand.directory)
    return _check_git_command(expanded_command, runner, alias_depth + 1)


def _list_overwritten_paths(words: Words) -> list[str] | None:
    """Return the paths whose changes the git subcommand `words` discards.

    An empty list means all paths, as it does for git. None means that the subcommand discards nothing.
    """
    is_forced = _has_option(words, "f", "--force", "--discard-changes")
    paths = _list_operands(words)
    match words[0]:
        case "reset" | "read-tree" if _has_option(words, "u", "--hard"):
            return []
        case "clean" if not _has_option(words, "nX", "--dry-run"):
            return [] if _has_option(words, "e", "--exclude") else paths
        case "checkout" | "switch" | "checkout-index" if is_forced:
            return []
        case "checkout" if paths and not _has_option(words, "bB", "--orphan"):
            return paths
        case "restore" if _has_option(words, "W", "--worktree") or not _has_option(words, "S", "--staged"):
            return paths
        case "rm" if is_forced and not _has_option(words, "n", "--cached", "--dry-run"):
            return paths
        case name if UNKNOWN in name and _has_option(words, "", "--hard"):
            return []
    return None


def _has_changes(runner: ChatCommandRunner, directory: Path, pathspecs: list[str], *, include_untracked: bool) -> bool:
    """Return whether `pathspecs`, or the whole repository if there are none, have uncommitted changes."""
    # If the command has yet to create `directory`, ask in its nearest existing ancestor.
    existing_directory = next(path for path in (directory, *directory.parents) if path.is_dir())
    untracked_option = f"--untracked-files={'normal' if include_untracked else 'no'}"
    status = runner.query_git(existing_directory, "status", "--porcelain", untracked_option, "--", *pathspecs)
    if status is None:  # If `git status` fails inside a repository, assume that there are changes.
        return bool(runner.query_git(existing_directory, "rev-parse", "--git-dir"))
    return bool(status)
