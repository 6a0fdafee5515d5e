"""The interpreter of `--codeact`. It runs in the sandbox, on the project's Python, so it must be valid Python 3.8.

It exchanges lines of JSON with interpreter.py. Descriptor 3 receives cells and the replies to requests. Descriptor 4
sends the requests to run a command, and the result of each cell.
"""

import ast
import json
import os
import shlex
import signal
import sys
import threading
import traceback
from typing import Any

_AUDITED_EVENTS = ("subprocess.Popen", "os.system", "shutil.rmtree")


def build_request(event: str, arguments: Any) -> object:
    """Return the shell command that is equivalent to the audit `event`, with its directory."""
    directory = os.getcwd()  # noqa: PTH109
    if event == "subprocess.Popen":
        command = shlex.join(map(os.fsdecode, arguments[1]))
        directory = os.path.join(directory, os.fsdecode(arguments[2] or ""))  # noqa: PTH118
    elif event == "os.system":
        command = os.fsdecode(arguments[0])
    else:
        command = shlex.join(["rm", "-r", "--", os.fsdecode(arguments[0])])
    return {"command": command, "directory": directory}


def run_cell(code: str, namespace: Any) -> bool:
    """Run `code` in `namespace`, and print its last expression or its traceback. Return whether it succeeded."""
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        statements = ast.parse(code, "<cell>").body
        last_expression = [statements.pop()] if statements and isinstance(statements[-1], ast.Expr) else []
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), namespace)
        exec(compile(ast.Interactive(last_expression), "<cell>", "single"), namespace)
    except BaseException as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != "<string>"]
        print(*traceback.format_list(frames), *traceback.format_exception_only(type(error), error), sep="", end="")
        return False
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    return True


def main() -> None:
    """Run cells until the channel closes."""
    incoming = os.fdopen(3)
    outgoing = os.fdopen(4, "w", buffering=1)
    kernel_pid = os.getpid()
    channel_lock = threading.Lock()
    namespace = {"__name__": "__main__"}

    def check_audit_event(event: str, arguments: Any) -> None:
        """Check commands and the removal of directories against the hard rules, as for the Bash tool."""
        if event not in _AUDITED_EVENTS or os.getpid() != kernel_pid:
            return
        request = build_request(event, arguments)
        with channel_lock:
            print(json.dumps(request), file=outgoing)
            refusal = json.loads(incoming.readline())
        if refusal:
            raise PermissionError(refusal)

    sys.addaudithook(check_audit_event)
    for line in incoming:
        message = json.loads(line)
        if isinstance(message, dict):  # Otherwise it is the reply to a request that was interrupted.
            print(json.dumps({"succeeded": run_cell(message["code"], namespace)}), file=outgoing)


if __name__ == "__main__":
    main()
