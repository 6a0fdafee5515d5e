"""The names that `orchestrator.api` exports, and their reference page."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

from orchestrator import api
from scripts import references

# As docs/api.md showed them in the first release. They must keep working, by position and by keyword.
RELEASED_SIGNATURES = [
    "diff(run, round=None, stat=False)",
    "doctor()",
    "down()",
    "events(run, after='0', wait=0, most=1000)",
    "export(run, folder)",
    "follow(run, after='0')",
    "forget(run, force=False)",
    "load_scenario(path, mode=None, rounds=None)",
    "pause(run)",
    "pull(run, apply=False, into=None)",
    "report(run, file=None)",
    "resume(run, goal=None, rounds=None, usd=None, tokens=None, time=None, editable=())",
    "runs(limit=None, brief=False)",
    "search(query, category='general', focus='', follow_up='')",
    "status(run)",
    "stop(run, now=False)",
    "submit(scenario, mode=None, rounds=None)",
    "tell(run, text)",
    "up()",
    "verify(run)",
    "wait(run)",
]
EXPORTED_FUNCTIONS = {value.__name__: value for name in api.__all__ if inspect.isfunction(value := getattr(api, name))}


@pytest.fixture(scope="module")
def type_checking_statements():
    module = ast.parse(Path(api.__file__).read_text())
    (type_checking_block,) = (statement for statement in module.body if isinstance(statement, ast.If))
    return type_checking_block.body


@pytest.fixture(scope="module")
def reference_page():
    return "\n".join(references.render_api_reference())


def list_public_definitions(module_name):
    members = vars(sys.modules[module_name])
    return [
        name
        for name, value in members.items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module_name
    ]


@pytest.mark.parametrize("released_signature", RELEASED_SIGNATURES)
def test_released_signature_still_works(released_signature):
    namespace = {}
    exec(f"def {released_signature}: pass", namespace)
    name = released_signature.partition("(")[0]
    expected = list(inspect.signature(namespace[name]).parameters.values())

    actual = list(inspect.signature(getattr(api, name)).parameters.values())

    assert [parameter.replace(annotation=parameter.empty) for parameter in actual[: len(expected)]] == expected
    assert all(parameter.default is not parameter.empty for parameter in actual[len(expected) :])


@pytest.mark.parametrize("exception", [api.NotPulled, api.InfrastructureError, api.WorkerRestartError])
def test_released_base_exception_catches_failed_requests(exception):
    assert issubclass(exception, api.BadInput)


def test_unknown_name_raises_attribute_error():
    assert not hasattr(api, "no_such_function")


def test_import_loads_no_implementation():
    program = "import sys, orchestrator.api; print(*sorted(m for m in sys.modules if m.startswith('orchestrator.')))"

    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["orchestrator.api"]


def test_type_checkers_see_the_runtime_exports(type_checking_statements):
    static_names = set()
    for statement in type_checking_statements:
        match statement:
            case ast.ImportFrom(module=module_name, names=[ast.alias(name="*")]):
                static_names.update(list_public_definitions(module_name))
            case ast.ImportFrom(names=[ast.alias(asname=name)]) | ast.Assign(targets=[ast.Name(id=name)]):
                static_names.add(name)

    assert static_names == set(dir(api))


def test_type_checkers_see_the_runtime_aliases(type_checking_statements):
    assignments = [statement for statement in type_checking_statements if isinstance(statement, ast.Assign)]

    static_aliases = {assignment.targets[0].id: assignment.value.id for assignment in assignments}

    assert static_aliases == {name: target for name, target in api.DOCUMENTED_NAMES.items() if name != target}


@pytest.mark.parametrize("name", EXPORTED_FUNCTIONS)
def test_docstring_covers_the_signature(name):
    signature = inspect.signature(EXPORTED_FUNCTIONS[name])
    has_result = inspect.formatannotation(signature.return_annotation) not in ("None", "NoReturn")

    _, sections = references.parse_docstring(EXPORTED_FUNCTIONS[name])

    assert list(references.parse_entries(sections.get("Args", ""))) == list(signature.parameters)
    assert ("Returns" in sections or "Yields" in sections) == has_result
    assert "Raises" in sections


@pytest.mark.parametrize(
    "expected_text",
    [
        "pull(run: str, apply: bool = False, into: str | Path | None = None) -> Pulled",
        "| `apply` | Whether to also apply",
        "- `NotPulled`: The run holds the only copy",
        "| `files` | `list[str]` | The files that the run changed. |",
        "| `ended` | `bool` |",
        "### GateStatus",
        "| `InfrastructureError` | `BadInput` |",
    ],
)
def test_reference_page_content(reference_page, expected_text):
    assert expected_text in reference_page
