"""Wraps the package managers on an agent's PATH, so that adding a package works in a borrowed environment."""

import os
import shlex
import shutil
from pathlib import Path

from orchestrator.workspace.dependencies.node import LINKED_MARKER

# UV_NO_SYNC keeps `uv run` from installing everything again, but `uv add` would then install nothing.
_UV_SCRIPT = """
if [ "$1" = add ]; then unset UV_NO_SYNC; fi
exec "$program" "$@"
"""
# pnpm refuses a `node_modules` from another store, and npm runs scripts in linked packages. So each directory of links
# is moved aside for a real installation, and moved back if that fails.
_NODE_SCRIPT = """
has_install_command=
for argument; do
    case $argument in
        add | i | install | remove | rm | uninstall | up | update) has_install_command=1 ;;
        -g | --global | -- | run | run-script | test | exec | dlx) exec "$program" "$@" ;;
    esac
done
[ -n "$has_install_command" ] || exec "$program" "$@"
if [ "${0##*/}" = npm ]; then
    root=$("$program" prefix)
else
    root=$(dirname "$("$program" root -w 2>/dev/null || "$program" root)")
    export pnpm_config_strict_dep_builds=false  # The user may have approved builds outside the repository.
fi
[ -d "$root" ] || exec "$program" "$@"
backup=$(mktemp -d) || exit
directories=()
while IFS= read -r -d '' directory; do
    if [ -e "$directory/$marker" ] && mv "$directory" "$backup/${#directories[@]}"; then
        directories+=("$directory")
    fi
done < <(find "$root" -name node_modules -prune -print0)
"$program" "$@"
status=$?
if [ $status != 0 ]; then
    for index in "${!directories[@]}"; do
        rm -rf "${directories[index]}" && mv "$backup/$index" "${directories[index]}"
    done
elif [ ${#directories[@]} -gt 1 ]; then  # The command may have installed only one member of a monorepo.
    (cd "$root" && "$program" install)
fi
rm -rf "$backup"
exit $status
"""
_SCRIPTS = {"uv": _UV_SCRIPT, "npm": _NODE_SCRIPT, "pnpm": _NODE_SCRIPT}


def create_wrappers(directory: Path, search_path: str) -> None:
    """Create `directory` with a wrapper for each package manager on `search_path`."""
    directory.mkdir()
    for name, script in _SCRIPTS.items():
        if program := shutil.which(name, path=search_path):
            header = f"#!/usr/bin/env bash\nprogram={shlex.quote(program)}\nmarker={LINKED_MARKER}"
            (directory / name).write_bytes(os.fsencode(header + script))
            (directory / name).chmod(0o755)
