#!/bin/sh
# Stands in for a program on PATH, under that program's name, so that the gate's hook attaches to it.
name=${0##*/}
remaining_path=${PATH#*"${0%/*}":}
# A version manager's own shim may resolve to this one again, in the same process.
[ "${ORCHESTRATOR_SHIM:-}" = "$name:$$" ] && PATH=$remaining_path
export ORCHESTRATOR_SHIM="$name:$$"
program=$(PATH=$remaining_path; command -v "$name")
if [ -z "$program" ] || [ "$program" = "$0" ]; then
    echo "$name: command not found" >&2
    exit 127
fi
[ -z "${ORCHESTRATOR_HOOKS:-}" ] || [ -n "${ORCHESTRATOR_IN_TEST:-}" ] && exec "$program" "$@"

case $name in
node)
    # A script may have replaced NODE_OPTIONS, as Jest's ESM mode requires.
    case ${NODE_OPTIONS:-} in
    *node_preload.cjs*) ;;
    *) export NODE_OPTIONS="$ORCHESTRATOR_NODE_PRELOAD ${NODE_OPTIONS:-}" ;;
    esac
    ;;
tox)
    # pipx starts programs with `python -E`, which ignores PYTHONPATH.
    read -r shebang <"$program"
    interpreter=${shebang#??}
    case $shebang in '#!'*' -E') exec "${interpreter% -E}" "$program" "$@" ;; esac
    ;;
go | cargo)
    case " $* " in
    *" test "* | *" t "*)
        if [ -x "$ORCHESTRATOR_PYTHON" ]; then
            exec "$ORCHESTRATOR_PYTHON" -BES "$ORCHESTRATOR_HOOKS/orchestrator_$name.py" "$program" "$@"
        fi
        ;;
    esac
    ;;
esac
exec "$program" "$@"
