"""A project whose gate is a quick shell script with a JUnit report, and a model that runs each goal as a command."""

import re

from tests.harness import call_bash, call_finish, get_prompt
from tests.harness.model import combine_calls

GATE = [{"test": "sh run_tests.sh", "junit": "report.xml"}]
RUNNER = """status=0
echo '<testsuite>' > report.xml
for file in tests/*.sh; do
    failure=''
    sh "$file" || { status=1; failure='<failure/>'; echo "$file fails"; }
    echo "<testcase file='$file' name='$(basename "$file" .sh | tr 0-9 a-j)'>$failure</testcase>" >> report.xml
done
echo '</testsuite>' >> report.xml
exit $status
"""
BASE_FILES = {
    "run_tests.sh": RUNNER,
    "tests/test_base.sh": "test -f notes.txt\n",
    "notes.txt": "first\n",
    ".gitignore": "report.xml\n",
}


def build_file_command(name):
    """Return a command that adds the file `name`, and a test that fails without it."""
    return f"echo {name} > {name}; echo 'test -f {name}' > tests/test_{name}.sh"


def run_goal_as_command(request):
    """Run the goal's first line in round 1. In a later round, run its second line if it has one."""
    commands = re.search(r"# Goal\n(.*?)\n\n", get_prompt(request), re.DOTALL)[1].splitlines()
    command = commands[0] if request.step.round_number == 1 else commands[-1]
    report_fields = {"done": True} if request.step.role == "solo" else {}
    return combine_calls(call_bash(command), call_finish(f"Run {command[:20]}", **report_fields))


def get_run_id(request):
    return request.headers["x-orchestrator-step"].partition("/")[0]
