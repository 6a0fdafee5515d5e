"""The messages with which tools reject a command line, before they run any test."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.records.check_results import CommandResult
from orchestrator.text import strip_control_characters, truncate_line

PYTEST_USAGE_EXIT_CODE = 4


class ErrorKind(Enum):
    """What the tool rejected, or could not find."""

    SYNTAX = auto()
    TOOLCHAIN = auto()
    SUBCOMMAND = auto()
    OPTION = auto()
    PROGRAM = auto()
    MANIFEST = auto()
    MAKE_TARGET = auto()
    PACKAGE_SCRIPT = auto()
    CARGO_TARGET = auto()
    MODULE = auto()
    PATH = auto()


@dataclass(frozen=True)
class ToolError:
    """A tool's rejection of a command line."""

    kind: ErrorKind
    name: str
    """The offending argument, or the manifest's file name. Empty if the message has none."""
    message: str
    """The tool's message."""


@dataclass(frozen=True)
class _Signature:
    """The pattern by which one kind of error is recognized."""

    kind: ErrorKind
    programs: str
    """The command must invoke one of these space-separated programs. Empty for an error of the shell."""
    pattern: str
    """Its group `name`, if it has one, must be an argument of the command."""
    exit_status: int | None = None
    """A status that identifies the error even if `name` comes from a settings file."""
    manifest: str = ""


_PYTEST = "pytest py.test"
_SHELL_PREFIX = r"^(?:\S*/)?(?:ba|da)?sh: (?:(?:line )?\d+: )?"
_MAKE_PREFIX = r"^g?make(?:\[\d+\])?: \*\*\* "
_NPM_PREFIX = r"^npm (?:error|ERR!) "
_SIGNATURES = (
    # The sandbox's shell runs the command with `eval`. An error in a script starts with the script's name.
    _Signature(ErrorKind.SYNTAX, "", r"^bash: eval: line \d+: (?:syntax error|unexpected EOF)"),
    _Signature(ErrorKind.TOOLCHAIN, "cargo rustc", r"^error: rustup could not choose a version"),
    _Signature(ErrorKind.TOOLCHAIN, "cargo rustc", r"^error: (?:override )?toolchain '.*' is not install"),
    _Signature(ErrorKind.TOOLCHAIN, "cargo rustc", r"^error: '.*' is not installed for the toolchain"),
    _Signature(ErrorKind.SUBCOMMAND, "npm", r'^Unknown command: "(?P<name>.+)"'),
    _Signature(ErrorKind.SUBCOMMAND, "cargo", r"^error: no such (?:sub)?command: `(?P<name>.+)`"),
    _Signature(ErrorKind.SUBCOMMAND, "go", r"^go (?:\S+ )?(?P<name>\S+): unknown command"),
    _Signature(ErrorKind.SUBCOMMAND, "git", r"^git: '(?P<name>.+)' is not a git command"),
    _Signature(ErrorKind.SUBCOMMAND, "mvn mvnw", r'^\[ERROR\] Unknown lifecycle phase "(?P<name>[^"]+)"'),
    # The project's own program may use the same argument parser, so the usage line must name the tool.
    *(
        _Signature(kind, program, rf"^error: {message} '(?P<name>[^']+)'.*\n(?:.*\n){{1,6}}Usage: {program} ")
        for kind, message in (
            (ErrorKind.SUBCOMMAND, "unrecognized subcommand"),
            (ErrorKind.OPTION, "unexpected argument"),
        )
        for program in ("cargo", "ruff", "uv")
    ),
    _Signature(
        ErrorKind.OPTION,
        _PYTEST,
        r"^(?:\S+ -m )?(?:py\.?test|__main__\.py): error: (?:unrecognized arguments:|argument) (?P<name>[^\s:]+)",
        exit_status=PYTEST_USAGE_EXIT_CODE,
    ),
    _Signature(ErrorKind.OPTION, _PYTEST, r"^ERROR: Wrong expression passed to '(?P<name>-\w)'"),
    _Signature(ErrorKind.OPTION, _PYTEST, r'^(?:ERROR|ImportError): Error importing plugin "(?P<name>[^"]+)"'),
    *(
        _Signature(ErrorKind.OPTION, program, rf"^(?:.* )?{program}.*: error: unrecognized arguments: (?P<name>\S+)")
        for program in ("unittest", "mypy", "flake8", "tox", "nox")
    ),
    *(
        _Signature(ErrorKind.OPTION, program, rf"^{program}: (?:unrecognized|invalid) option (?:-- )?'(?P<name>.+)'")
        for program in ("make", "grep")
    ),
    _Signature(ErrorKind.OPTION, "python", r"^[Uu]nknown option:? (?P<name>\S+)\nusage: \S*python\S* \[option\]"),
    _Signature(ErrorKind.OPTION, "node", r"^\S*node: bad option: (?P<name>\S+)"),
    _Signature(ErrorKind.OPTION, "jest", r'Unrecognized CLI Parameters?:\s+(?:.*:\s+\[|.* option )"(?P<name>[^"]+)"'),
    _Signature(ErrorKind.OPTION, "vitest", r"^CACError: Unknown option `(?P<name>[^`]+)`"),
    _Signature(ErrorKind.OPTION, "cargo", r"^error: Unrecognized option: '(?P<name>.+)'(?=\nerror: test failed)"),
    _Signature(
        ErrorKind.OPTION, "go", r"^flag provided but not defined: (?P<name>\S+)(?=\n(?:usage: go |Usage of .*\.test:))"
    ),
    _Signature(ErrorKind.OPTION, "mvn mvnw", r"^Unable to parse command line options: .*: (?P<name>\S+)"),
    _Signature(
        ErrorKind.MANIFEST, "npm", rf"{_NPM_PREFIX}enoent Could not read package\.json", manifest="package.json"
    ),
    _Signature(ErrorKind.MANIFEST, "pnpm", r"ERR_PNPM_NO_IMPORTER_MANIFEST_FOUND", manifest="package.json"),
    _Signature(ErrorKind.MANIFEST, "yarn", r"^error Couldn't find a package\.json", manifest="package.json"),
    _Signature(ErrorKind.MANIFEST, "cargo", r"^error: could not find `Cargo\.toml`", manifest="Cargo.toml"),
    _Signature(ErrorKind.MANIFEST, "go", r"go\.mod file not found|does not contain main module", manifest="go.mod"),
    _Signature(ErrorKind.MANIFEST, "mvn mvnw", r"there is no POM in this directory", manifest="pom.xml"),
    _Signature(ErrorKind.MANIFEST, "make", rf"{_MAKE_PREFIX}No targets specified and no makefile", manifest="Makefile"),
    # With ", needed by" instead of the period, a source file is missing.
    _Signature(ErrorKind.MAKE_TARGET, "make", rf"{_MAKE_PREFIX}No rule to make target ['`](?P<name>[^']+)'\."),
    _Signature(ErrorKind.PACKAGE_SCRIPT, "npm pnpm", r'[Mm]issing script: "?(?P<name>[^"\s]+)'),
    _Signature(ErrorKind.PACKAGE_SCRIPT, "yarn pnpm", r'Command "(?P<name>[^"]+)" not found'),
    _Signature(ErrorKind.CARGO_TARGET, "cargo", r"^error: no \w+ target named `(?P<name>[^`]+)`"),
    _Signature(ErrorKind.CARGO_TARGET, "cargo", r"^error: package ID specification `(?P<name>[^`]+)` did not match"),
    _Signature(ErrorKind.MODULE, "python", r"^\S.*python[\d.]*: No module named (?P<name>[\w.]+)$"),
    _Signature(ErrorKind.MODULE, "python", r": Error while finding module specification for '(?P<name>[\w.]+)'"),
    _Signature(ErrorKind.MODULE, "unittest", r"^ModuleNotFoundError: No module named '(?P<name>[\w.]+)'"),
    _Signature(ErrorKind.PATH, _PYTEST, r"^ERROR: file (?:or directory )?not found: (?P<name>.+)"),
    _Signature(ErrorKind.PATH, "unittest", r"^ImportError: Start directory is not importable: '(?P<name>.+)'"),
    _Signature(ErrorKind.PATH, "python", r": can't open file '(?P<name>.+)': \[Errno 2\]"),
    _Signature(ErrorKind.PATH, "node", r"^Could not find '(?P<name>.+)'"),
    _Signature(ErrorKind.PATH, "node", r"^Error: Cannot find module '(?P<name>.+)'(?!\nRequire stack)"),
    _Signature(ErrorKind.PATH, "jest", r"^Pattern: (?P<name>.+) - 0 matches"),
    _Signature(ErrorKind.PATH, "vitest", r"^No test files found.*\s+filter: +(?P<name>.+)"),
    _Signature(ErrorKind.PATH, "mocha", r'^Error: No test files found: "(?P<name>.+)"'),
    _Signature(ErrorKind.PATH, "mypy", r"^(?P<name>.+): error: Cannot read file: No such file"),
    _Signature(ErrorKind.PATH, "ruff", r"^E902 No such file.*\n *--> (?P<name>.+):1:1"),
    _Signature(ErrorKind.PATH, "go", r"^stat (?P<name>.+): directory not found"),
    _Signature(ErrorKind.PATH, "go", r"^pattern (?P<name>\S+): lstat .*: no such file"),
    _Signature(ErrorKind.PATH, "make", rf"{_MAKE_PREFIX}(?P<name>.+): No such file or directory\."),
    _Signature(ErrorKind.PATH, "", rf"{_SHELL_PREFIX}cd: (?P<name>.+): No such file"),
    _Signature(ErrorKind.PATH, "", rf"{_SHELL_PREFIX}(?:cannot open |Can't open )(?P<name>[^:\n]+)"),
    _Signature(ErrorKind.PROGRAM, "uv", r"^error: Failed to spawn: `?(?P<name>[^`\n]+)"),
)
_PROGRAM_NOT_FOUND = re.compile(
    r"^.*: (?P<name>[^:\n]+): (?:command not found|not found|No such file or directory)$", re.MULTILINE
)
_MAKE_CANNOT_RUN = re.compile(rf"{_MAKE_PREFIX}.*Error 127$", re.MULTILINE)
_MAX_LINE_CHARACTERS = 1000


def find_tool_errors(run: CommandResult, command: CommandAnalysis) -> Iterator[ToolError]:
    """Yield the errors in the output of `run` that concern the command line `command`.

    Tests and the project's own programs can print the same text. So a message counts only if the command invokes
    the tool that it comes from, and contains the argument that it names.
    """
    output = "\n".join(line[:_MAX_LINE_CHARACTERS] for line in strip_control_characters(run.output).splitlines())
    arguments = {form for argument in command.arguments for form in _get_argument_forms(argument)}
    for signature in _SIGNATURES:
        if signature.programs and command.programs.isdisjoint(signature.programs.split()):
            continue
        for match in re.finditer(signature.pattern, output, re.MULTILINE):
            name = match.groupdict().get("name", "")
            is_argument = _normalize_argument(name) in arguments or name in command.argument_paths
            if not name or is_argument or run.exit_code == signature.exit_status:
                yield ToolError(signature.kind, name or signature.manifest, _quote_lines(output, match))
    # A script may continue after an optional program was not found, so an unknown program needs status 127.
    is_fatal = run.exit_code == 127 or bool(_MAKE_CANNOT_RUN.search(output))
    for match in _PROGRAM_NOT_FOUND.finditer(output):
        name = match["name"]
        if name.rpartition("/")[2] in command.tools or (is_fatal and name in command.arguments):
            yield ToolError(ErrorKind.PROGRAM, name, truncate_line(match[0], 300))


def _get_argument_forms(argument: str) -> set[str]:
    """Return the forms in which a tool may quote `argument`: whole, without its value, or as a module name."""
    module_name = argument.removesuffix(".py").replace("/", ".")
    forms = {argument, argument.partition("=")[0], argument.rpartition("=")[2], module_name}
    return set(map(_normalize_argument, forms))


def _normalize_argument(argument: str) -> str:
    """Remove the differences that argument parsers introduce, as from `--bad-flag` to `badFlag`."""
    return argument.removeprefix("./").replace("-", "").lower()


def _quote_lines(output: str, match: re.Match[str]) -> str:
    """Return the whole lines that `match` spans, as one line."""
    start = output.rfind("\n", 0, match.start()) + 1
    line_suffix = output[match.end() :].partition("\n")[0]
    return truncate_line(output[start : match.end()] + line_suffix, 300)
