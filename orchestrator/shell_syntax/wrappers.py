"""Programs that run other programs, and the commands that they would run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from pathlib import PurePath

from orchestrator.shell_syntax.expansion import MANY, Words


@dataclass(frozen=True)
class WrapperSyntax:
    """The arguments of a wrapper that precede the command that it runs."""

    value_options: str = ""
    """The options that take a value, separated by spaces."""
    operand_count: int = 0
    """The number of operands before the command, such as the duration of `timeout`."""
    subcommand: str = ""
    """The first argument, if the wrapper runs a command only with this one."""
    has_side_effects: bool = False
    """Whether the wrapper does more than run the command, such as gain privileges or write files."""


WRAPPERS: Mapping[str, WrapperSyntax | None] = {
    **dict.fromkeys(("command", "builtin", "nohup", "setsid", "coproc", "busybox"), WrapperSyntax()),
    "env": WrapperSyntax("-u -C -S --unset --chdir --split-string"),
    "exec": WrapperSyntax("-a"),
    "ionice": WrapperSyntax("-c -n"),
    "nice": WrapperSyntax("-n --adjustment"),
    "stdbuf": WrapperSyntax("-i -o -e"),
    "taskset": WrapperSyntax(operand_count=1),
    "time": WrapperSyntax("-f -o"),
    "timeout": WrapperSyntax("-k -s --kill-after --signal", operand_count=1),
    "xargs": WrapperSyntax("-a -d -E -I -L -n -P -s"),
    "cross-env": WrapperSyntax(has_side_effects=True),
    "doas": WrapperSyntax("-u", has_side_effects=True),
    "flock": WrapperSyntax("-w -E", operand_count=1, has_side_effects=True),
    "sudo": WrapperSyntax("-u -g -h -p -C -D", has_side_effects=True),
    "valgrind": WrapperSyntax(has_side_effects=True),
    "xvfb-run": WrapperSyntax("-e -f -n -p -s -w", has_side_effects=True),
    **dict.fromkeys(("poetry", "pipenv", "pdm", "hatch"), WrapperSyntax(subcommand="run", has_side_effects=True)),
    "bundle": WrapperSyntax(subcommand="exec", has_side_effects=True),
    "conda": WrapperSyntax("-n -p --name --prefix", subcommand="run", has_side_effects=True),
    "uv": WrapperSyntax(
        "-p -w --python --with --extra --group --package --project --env-file", subcommand="run", has_side_effects=True
    ),
    **dict.fromkeys(("npx", "uvx", "coverage", "c8", "nyc"), None),
}
"""The programs whose arguments end in a command, by name.

The syntax is None if the first operand may instead be a package, a script or a subcommand. `unwrap_command` does not
unwrap those.
"""

_SHELLS = ("sh", "bash", "dash", "zsh", "ksh")
_FIND_FILTER = re.compile(r"-(i?name|i?path|i?regex|i?wholename|empty|size|[acm](time|min)|newer.*)")
_FILTERED_FILE = "one of the files found"
"""The placeholder for a file that a filter selected, which is therefore not a whole directory tree."""


@dataclass(frozen=True)
class WrappedCommands:
    """What a command runs on behalf of its caller."""

    commands: Sequence[Words] = ()
    scripts: Sequence[str] = ()
    assignments: Sequence[str] = ()
    """The environment variables that the wrapper sets, as NAME=VALUE."""
    directory: str = ""
    """The directory that the wrapper changes to, if any."""
    includes_wrapper: bool = False
    """Whether the outer command has effects of its own, so that a policy must check it too."""


def unwrap_command(words: Words, input_command: Words = ()) -> WrappedCommands:
    """Return what the command `words` runs. `input_command` is the command whose output it reads."""
    program = PurePath(words[0]).name
    arguments = words[1:]
    if syntax := WRAPPERS.get(program):
        wrapped = _unwrap_prefix(program, syntax, arguments, input_command)
    elif program in _SHELLS:
        wrapped = _unwrap_shell(arguments, input_command)
    elif program == "eval":
        wrapped = WrappedCommands(scripts=[" ".join(arguments)])
    elif program in ("watch", "trap"):
        wrapped = WrappedCommands(scripts=[" ".join(word for word in arguments if not word.startswith("-"))])
    elif program == "find":
        wrapped = WrappedCommands(commands=list(_iter_find_actions(arguments)), includes_wrapper=True)
    else:
        wrapped = WrappedCommands()
    # A path such as ./env or ./sh may be any program.
    is_path = program != words[0]
    if is_path or not (wrapped.commands or wrapped.scripts):
        return replace(wrapped, includes_wrapper=True)
    return wrapped


def has_side_effects(words: Words) -> bool:
    """Return whether the command `words` is a wrapper that does more than run another command."""
    syntax = WRAPPERS.get(PurePath(words[0]).name) if words else None
    return syntax is not None and syntax.has_side_effects


def is_file_filter(words: Words) -> bool:
    """Return whether the command `words` prints selected files, rather than a whole directory tree."""
    return words[:1] == ("grep",) or (words[:1] == ("find",) and _has_find_filter(words))


def _unwrap_prefix(program: str, syntax: WrapperSyntax, arguments: Words, input_command: Words) -> WrappedCommands:
    if program == "command" and arguments[:1] in (("-v",), ("-V",)):
        return WrappedCommands()
    if syntax.subcommand:
        if arguments[:1] != (syntax.subcommand,):
            return WrappedCommands()
        arguments = arguments[1:]
    options, assignments, operands = _parse_options(arguments, syntax)
    command = operands[syntax.operand_count :]
    directory = ""
    if program == "xargs" and command:
        command = _add_xargs_input(command, options.get("-I"), input_command)
    elif program == "flock" and command[:1] == ("-c",):
        return WrappedCommands(scripts=command[1:2], includes_wrapper=True)
    elif program == "env":
        if split_string := options.get("-S") or options.get("--split-string"):
            return WrappedCommands(scripts=[" ".join([split_string, *command])], assignments=assignments)
        directory = options.get("-C") or options.get("--chdir", "")
    return WrappedCommands(
        commands=[command] if command else [],
        assignments=assignments,
        directory=directory,
        includes_wrapper=syntax.has_side_effects,
    )


def _parse_options(arguments: Words, syntax: WrapperSyntax) -> tuple[dict[str, str], list[str], Words]:
    """Return the leading options of `arguments` with their values, its leading assignments, and the remaining words."""
    remaining_words = list(arguments)
    options = {}
    assignments = []
    while remaining_words and re.match(r"-|\w+=", remaining_words[0]):
        word = remaining_words.pop(0)
        if not word.startswith("-"):
            assignments.append(word)
        elif word in syntax.value_options.split():
            options[word] = remaining_words.pop(0) if remaining_words else ""
        elif word.startswith("--"):
            name, _, value = word.partition("=")
            options[name] = value
        else:
            options[word[:2]] = word[2:]
    return options, assignments, tuple(remaining_words)


def _add_xargs_input(command: Words, replace_string: str | None, input_command: Words) -> Words:
    """Return `command` with a placeholder for the items that xargs reads. `replace_string` is the value of `-I`."""
    placeholder = _FILTERED_FILE if is_file_filter(input_command) else MANY
    if replace_string:
        return tuple(word.replace(replace_string, placeholder) for word in command)
    return (*command, placeholder)


def _unwrap_shell(arguments: Words, input_command: Words) -> WrappedCommands:
    operands = [
        word
        for previous_word, word in pairwise(("", *arguments))
        if not word.startswith("-") and not _is_shell_value_option(previous_word)
    ]
    if any(re.fullmatch(r"-[a-z]*c[a-z]*", word) for word in arguments):
        return WrappedCommands(scripts=operands[:1])
    if input_command[:1] in (("echo",), ("printf",)) and not operands:
        script = " ".join(word for word in input_command[1:] if word not in ("-e", "-n"))
        return WrappedCommands(scripts=[script.replace("\\n", "\n")], includes_wrapper=True)
    return WrappedCommands()


def _is_shell_value_option(word: str) -> bool:
    return bool(re.fullmatch(r"-[a-z]*[oO]|--rcfile", word))


def _has_find_filter(arguments: Words) -> bool:
    """Return whether `find` with `arguments` selects particular files, rather than all files or all but a few."""
    # In `-name x -prune -o ...`, the first test names the files that are excluded.
    tests = arguments[arguments.index("-o") :] if ("-prune", "-o") in pairwise(arguments) else arguments
    return any(
        _FIND_FILTER.fullmatch(test) and previous_word not in ("!", "-not") and (value.strip("*./") or test == "-empty")
        for previous_word, test, value in zip(("", *tests), tests, (*tests[1:], ""), strict=False)
    )


def _iter_find_actions(arguments: Words) -> Iterator[Words]:
    """Yield the commands that `find` runs with `arguments`. `-delete` is represented as `rm`."""
    operands = [word for word in arguments if word not in ("-H", "-L", "-P")]
    start_paths = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), operands)) or ["."]
    placeholder = _FILTERED_FILE if _has_find_filter(arguments) else MANY
    matched_paths = [f"{start_path}/{placeholder}" for start_path in start_paths]
    for index, action in enumerate(arguments):
        if action == "-delete":
            yield ("rm", *matched_paths)
        elif action in ("-exec", "-execdir", "-ok", "-okdir"):
            command = list(takewhile(lambda word: word not in (";", "+"), arguments[index + 1 :]))
            for path in matched_paths:
                yield tuple(word.replace("{}", path) for word in command)
