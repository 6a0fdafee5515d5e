"""The runs that are recorded in each stored format. Each is stopped in the middle of a step."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.harness import call_bash, call_finish, call_tool, reply_with_text, write_file
from tests.harness.model import build_error_response, combine_calls

SUMS_FILES = {
    "sums.py": "one, two = 0, 0\n",
    "test_sums.py": "import sums\ndef test_one(): assert sums.one == 1\ndef test_two(): assert sums.two == 2\n",
}
PYTEST_COMMAND = "python -m pytest -q --tb=no -p no:cacheprovider"
FIX_ONE = write_file("sums.py", "one, two = 1, 0")
FIX_TWO = write_file("sums.py", "one, two = 1, 2")


@dataclass(frozen=True)
class SampleRun:
    """The inputs of a recorded run, and the files that it delivers once it is resumed."""

    scenario_keys: dict
    script_model: Callable
    """Scripts the model. Its second argument wraps the reply at which the run is stopped."""
    files: dict = field(default_factory=lambda: SUMS_FILES)
    hidden_tests: dict = field(default_factory=dict)
    expected_files: dict = field(default_factory=lambda: {"sums.py": "one, two = 1, 2\n"})
    first_format_version: int = 1
    has_verifier: bool = True
    """Whether the verifier runs after the resume, in a format with evidence rules."""
    expected_item_kinds: tuple = ()
    """The review items with which the resumed run ends."""


def script_solo(model, wrap_reply):
    model.script_replies("solo", FIX_ONE, call_finish("Fix one"), round=1)
    model.script_replies(
        "solo", write_file("test_sums.py", "def test_one(): pass"), call_finish("Drop a test"), round=2
    )
    edit_sums = call_tool("Edit", file_path="sums.py", old_string="0", new_string="2")
    final_reply = wrap_reply(call_finish("Fix two", done=True))
    model.script_replies(
        "solo",
        combine_calls(call_bash("git reset --hard HEAD~1"), call_tool("Read", file_path="sums.py")),
        edit_sums,
        call_tool("Agent", prompt="Check it."),
        final_reply,
        round=3,
    )
    model.script_replies("subagent", call_bash("cat sums.py"), reply_with_text("It is right."))


def script_team(model, wrap_reply):
    def plan_round(*roles, **report_fields):
        steps = [{"role": role, "task": f"Task of the {role}"} for role in roles]
        return call_finish("Plan", steps=steps, **report_fields)

    finding = {"location": "sums.py:1", "severity": "high", "description": "two is wrong"}
    model.script_replies("planner", plan_round("innovator", "builder", "critic"), round=1)
    model.script_replies("planner", plan_round("builder", "reviewer", resolved=[1], done=True), round=2)
    model.script_replies(
        "innovator", call_tool("Search", query="sums"), call_finish("One idea", proposals=["Use constants"])
    )
    model.script_replies("searcher", reply_with_text("Constants are usual [1]."))
    model.script_replies("builder", FIX_ONE, call_finish("Fix one"), round=1)
    model.script_replies("critic", call_tool("Search", query="sums"), call_finish("One fault", findings=[finding]))
    model.script_replies("builder", FIX_TWO, call_finish("Fix two"), round=2)
    model.script_replies("reviewer", call_bash("cat sums.py"), wrap_reply(call_finish("Good", verdict="pass")))


def script_parallel_attempts(model, wrap_reply):
    model.script_replies("solo", FIX_ONE, call_finish("Fix one"), attempt=1)
    model.script_replies("solo", FIX_TWO, wrap_reply(call_finish("Fix both", done=True)), attempt=2)


def script_evolve(model, wrap_reply):
    model.script_replies("solo", write_file("size", "12"), call_finish("A worse size"), round=1)
    model.script_replies("solo", write_file("size", "8"), call_finish("A better size"), round=2)
    model.script_replies("solo", write_file("size", "3"), wrap_reply(call_finish("The best size", done=True)), round=3)


def script_sprint(model, wrap_reply):
    write_plan = call_bash("echo 'One page' > plan.md; echo 'It greets' > sprint-contract.md")
    open_page = call_tool("Browser", action="open")
    model.script_replies("sprint-planner", write_plan, call_finish("Greet the visitor"))
    model.script_replies(
        "generator", write_file("index.html", "<h1>Goodbye</h1>"), call_finish("Add the page"), round=1
    )
    fail_sprint = call_finish("It does not greet", verdict="fail", findings=[{"description": "Wrong word"}])
    model.script_replies("evaluator", open_page, call_tool("Browser", action="screenshot"), fail_sprint, round=1)
    model.script_replies(
        "generator", write_file("index.html", "<h1>Hello</h1>"), call_finish("Correct the page"), round=2
    )
    model.script_replies("evaluator", open_page, wrap_reply(call_finish("It greets", verdict="pass")), round=2)


def script_compaction(model, wrap_reply):
    final_reply = wrap_reply(call_finish("Fix both", done=True))

    def select_reply(request):
        if b"Summarize this agent" in request.raw_body:
            return reply_with_text("The sums are fixed.")
        if b"Summary of your work so far" in request.raw_body:
            return final_reply(request) if callable(final_reply) else final_reply
        replies = (FIX_TWO, call_bash("seq 500"), build_error_response(400, "prompt is too long"))
        return replies[request.turn]

    model.responder = select_reply


def script_review(model, wrap_reply):
    remove_test = call_bash("rm test_legacy.py")
    declaration = {"path": "test_legacy.py", "reason": "It expects the old sums."}
    model.script_replies(
        "solo", FIX_TWO, remove_test, call_finish("Fix both", done=True, test_changes=[declaration]), round=1
    )
    model.script_replies("verifier", call_finish("The notes are missing.", verdict="fail"), round=1)
    model.script_replies("solo", write_file("notes.txt", "Sums"), call_finish("Add the notes", done=True), round=2)
    pass_head = wrap_reply(call_finish("The sums are right.", verdict="pass", behavior_change=True))
    model.script_replies("verifier", call_bash("cat sums.py"), pass_head, round=2)


SAMPLE_RUNS = {
    "solo": SampleRun(
        {"gate": [{"test": PYTEST_COMMAND, "hidden": "hidden"}], "rounds": 3},
        script_solo,
        hidden_tests={"test_hidden.py": "import sums\ndef test_total(): assert sums.one + sums.two == 3\n"},
    ),
    "team": SampleRun({"mode": "team", "gate": PYTEST_COMMAND, "rounds": 3}, script_team),
    "race": SampleRun({"attempts": 2, "gate": PYTEST_COMMAND}, script_parallel_attempts),
    "evolve": SampleRun(
        {
            "mode": "evolve",
            "rounds": 3,
            "gate": [{"benchmark": "echo size: $(cat size)", "metric": "size", "better": "lower", "target": 5}],
        },
        script_evolve,
        files={"size": "10\n"},
        expected_files={"size": "3\n"},
        has_verifier=False,
    ),
    "sprint": SampleRun(
        {"mode": "sprint", "gate": "none", "rounds": 2},
        script_sprint,
        files={"README.md": "A page.\n"},
        expected_files={"index.html": "<h1>Hello</h1>\n"},
        has_verifier=False,
    ),
    "compacted": SampleRun({"gate": PYTEST_COMMAND}, script_compaction),
    "review": SampleRun(
        {"gate": PYTEST_COMMAND, "rounds": 2},
        script_review,
        files=SUMS_FILES | {"test_legacy.py": "import sums\ndef test_zero(): assert sums.one == 0\n"},
        first_format_version=2,
        expected_item_kinds=("test_removed",),
    ),
}
"""The sample runs, by the name of their fixture file."""
