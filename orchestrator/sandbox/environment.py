"""Builds the environment of a command: the user's harmless variables, and those that isolation requires."""

import os
import re
from collections.abc import Callable
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from orchestrator.scenario import SandboxConfig

CARGO_CACHE_NAME = "cargo"
GO_CACHE_NAME = "go"
_ALLOWED_PATTERNS = (
    *("PATH", "LANG", "LANGUAGE", "LC_*", "TZ", "USER", "LOGNAME", "SHELL", "CI", "DEBUG", "SOURCE_DATE_EPOCH"),
    *("TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "CLICOLOR*", "PY_COLORS", "COLUMNS", "LINES"),
    *("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL", "GIT_DEFAULT_HASH"),
    *("SSL_CERT_*", "*_CA_BUNDLE", "GIT_SSL_CAINFO", "*_PROXY"),
    *("CC", "CXX", "AR", "*FLAGS", "CPATH", "*LIBRARY_PATH", "PKG_CONFIG_PATH", "CMAKE_*", "SDKROOT", "*SAN_OPTIONS"),
    *("PYTHON*", "PYTEST_*", "TOXENV", "COVERAGE_CORE", "HYPOTHESIS_PROFILE", "SETUPTOOLS_*", "*_NUM_THREADS"),
    *("DJANGO_SETTINGS_MODULE", "DJANGO_CONFIGURATION", "FLASK_APP", "FLASK_DEBUG", "MPLBACKEND", "QT_QPA_PLATFORM"),
    *("PIP_*", "UV_INDEX*", "UV_PYTHON", "UV_OFFLINE", "UV_FROZEN", "UV_LOCKED", "CUDA_VISIBLE_DEVICES"),
    *("NODE_*", "TS_NODE_*", "NPM_CONFIG_REGISTRY", "COREPACK_ENABLE_*", "BABEL_ENV", "PLAYWRIGHT_BROWSERS_PATH"),
    # GO* would match GOOGLE_* and the variables of other programs.
    *("GOROOT", "GOTOOLCHAIN", "GOOS", "GOARCH", "GOAMD64", "GOARM*", "GO111MODULE", "GOWORK", "GOEXPERIMENT", "CGO_*"),
    *("GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GORACE", "GOTRACEBACK", "GOFIPS140"),
    *("GOPROXY", "GONOPROXY", "GOPRIVATE", "GOSUMDB", "GONOSUMDB", "GOINSECURE", "GOVCS"),
    *("CARGO_*", "RUST_*", "RUSTC*", "RUSTDOC*", "RUSTUP_*"),
    *("JAVA_*", "_JAVA_OPTIONS", "JDK_*", "CLASSPATH", "MAVEN_*", "M2_HOME", "GRADLE_OPTS", "GRADLE_HOME"),
    *("APP_ENV", "RAILS_ENV", "RACK_ENV", "MIX_ENV", "RUBYOPT"),
    *("PYENV_*", "RBENV_*", "ASDF_*", "NVM_DIR", "VOLTA_HOME", "CONDA_PREFIX"),
)
# These name a directory that a tool writes. A command uses a private one.
_OUTPUT_DIRECTORY_PATTERNS = (
    *("CARGO_HOME", "CARGO_*TARGET_DIR", "CARGO_BUILD_BUILD_DIR", "CARGO_INSTALL_ROOT", "MAVEN_USER_HOME"),
    *("PYTHONPYCACHEPREFIX", "PYTEST_DEBUG_TEMPROOT", "PIP_CACHE_DIR", "NODE_COMPILE_CACHE", "NODE_V8_COVERAGE"),
)
# A test runner sets these for its own child processes.
_PARENT_RUNNER_PATTERNS = (
    *("PYTEST_CURRENT_TEST", "PYTEST_VERSION", "PYTEST_XDIST_WORKER*", "PYTEST_XDIST_TESTRUNUID"),
    *("NODE_TEST_CONTEXT", "NODE_CHANNEL_*", "NODE_UNIQUE_ID"),
)
# The orchestrator's own configuration. Not even `sandbox.env` passes these on.
_RESERVED_PATTERNS = (
    "ANTHROPIC_*",
    "CLAUDE_*",
    "ORCHESTRATOR_*",
    "CELERY_*",
    "FLOWER_*",
    "REDIS_PASSWORD",
    "REDISCLI_AUTH",
)
# These differ between the terminals and shells of one user, and say nothing about a project.
_SESSION_PATTERNS = (
    *("_", "PWD", "OLDPWD", "SHLVL", "COLUMNS", "LINES", "COLORTERM", "TERM_*", "LC_TERMINAL*", "*_TTY", "WINDOWID"),
    *("*SESSION*", "*_WINDOW_ID", "*_PID", "TMUX*", "STY", "WINDOW", "ZELLIJ*", "SSH_CLIENT", "SSH_CONNECTION"),
    *("KITTY_*", "WEZTERM_*", "ALACRITTY_*", "KONSOLE_*", "GNOME_TERMINAL_*", "VSCODE_*", "FNM_MULTISHELL_PATH"),
    *("PYTHONSTARTUP", "PYTHON_BASIC_REPL"),
)
_SECRET_WORDS = "KEY(?!RING_BACKEND)|TOKEN(?!IZER)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|AUTH(?!OR_)"
_SECRET_NAME = re.compile(rf"{_SECRET_WORDS}|_(?:PASS|PWD|PAT|DSN|JWT|COOKIE)(?:_|$)", re.IGNORECASE)
# A URL with a login, an option like `-Dhttp.proxyPassword=x` or `--api-key x`, or a private key.
_SECRET_VALUE = re.compile(
    rf"://[^/\s]*@|(?:{_SECRET_WORDS})\w{{0,20}}=|(?<!\S)--[\w-]{{0,30}}(?:key|token|secret|password)\s|PRIVATE KEY-",
    re.IGNORECASE,
)
# With a private HOME, version managers must be told where the real one is.
_TOOL_DIRECTORY_BY_VARIABLE = {
    "PYENV_ROOT": ".pyenv",
    "RUSTUP_HOME": ".rustup",
    "PYTHONUSERBASE": ".local",
    "ASDF_DATA_DIR": ".asdf",
    "PLAYWRIGHT_BROWSERS_PATH": ".cache/ms-playwright",
}


def get_inherited_environment(sandbox: SandboxConfig | None) -> dict[str, str]:
    """Return the variables of this process that commands inherit. With `sandbox` None, that is all but the secrets."""
    return {name: value for name, value in os.environ.items() if is_inherited(name, value, sandbox)}


def get_stable_environment(sandbox: SandboxConfig | None) -> dict[str, str]:
    """Return a summary of the inherited variables that is equal in all of a user's terminals."""
    requested_names = sandbox.env if sandbox else ()
    variables = {
        name: value
        for name, value in get_inherited_environment(sandbox).items()
        if name in requested_names or not _matches_any(name, _SESSION_PATTERNS)
    }
    if variables.get("TERM", "dumb") != "dumb" and "TERM" not in requested_names:
        variables["TERM"] = "xterm"
    # fnm gives each shell its own symbolic link to Node.js.
    entries = (os.path.realpath(entry) if Path(entry).is_absolute() else entry for entry in os.get_exec_path())
    return variables | {"PATH": os.pathsep.join(entries)}


def list_withheld_variables(sandbox: SandboxConfig | None) -> list[str]:
    """Return the names of this process's variables that commands lack, and that `sandbox.env` could pass on."""
    provided_names = {"TMPDIR", "VIRTUAL_ENV", *_build_private_home_variables(Path(), Path())}
    return sorted(
        name
        for name, value in os.environ.items()
        if not (is_inherited(name, value, sandbox) or name in provided_names)
        and not _matches_any(name, (*_RESERVED_PATTERNS, *_SESSION_PATTERNS, *_PARENT_RUNNER_PATTERNS))
    )


def build_command_environment(
    sandbox: SandboxConfig | None,
    home_directory: Path,
    temporary_directory: Path,
    cache_directory: Path,
    map_paths: Callable[[str], str] = str,
) -> dict[str, str]:
    """Return a command's environment.

    Args:
        sandbox: Selects the inherited variables.
        home_directory: HOME, with a `sandbox`.
        temporary_directory: TMPDIR.
        cache_directory: The parent of the tools' caches, with a `sandbox`.
        map_paths: Rewrites the value of each inherited variable but PATH.
    """
    defaults = _build_private_home_variables(home_directory, cache_directory) if sandbox else {}
    inherited = get_inherited_environment(sandbox)
    mapped = {name: map_paths(value) for name, value in inherited.items() if name != "PATH"}
    return defaults | inherited | mapped | {"TMPDIR": str(temporary_directory)}


def is_inherited(name: str, value: str, sandbox: SandboxConfig | None) -> bool:
    """Return whether commands get the user's variable `name`, which has `value`."""
    if _matches_any(name, _RESERVED_PATTERNS):
        return False
    if sandbox and name in sandbox.env:
        return True
    if _SECRET_NAME.search(name) or _SECRET_VALUE.search(value) or _matches_any(name, _PARENT_RUNNER_PATTERNS):
        return False
    if sandbox is None:
        return True
    return _matches_any(name, _ALLOWED_PATTERNS) and not _matches_any(name, _OUTPUT_DIRECTORY_PATTERNS)


def _build_private_home_variables(home_directory: Path, cache_directory: Path) -> dict[str, str]:
    tool_directories = {name: Path.home() / directory for name, directory in _TOOL_DIRECTORY_BY_VARIABLE.items()}
    return {
        **{name: str(directory) for name, directory in tool_directories.items() if directory.is_dir()},
        "HOME": str(home_directory),
        "XDG_CACHE_HOME": str(cache_directory),
        "npm_config_cache": str(cache_directory / "npm"),
        # npm keeps the time of its last check in the cache, so it would check again in each new one.
        "npm_config_update_notifier": "false",
        "CARGO_HOME": str(cache_directory / CARGO_CACHE_NAME),
        "GOMODCACHE": str(cache_directory / GO_CACHE_NAME),
    }


@cache
def _matches_any(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name.upper(), pattern) for pattern in patterns)
