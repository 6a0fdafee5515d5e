"""A check gets the ignored files that it needs, but never a secret or a personal file. A stale one is reported."""

import shutil

import pytest

from orchestrator.gate.ignored_files.selection import IgnoredFileSelection
from orchestrator.gate.ignored_files.staleness import IgnoredOutput
from orchestrator.workspace import ignored_files
from orchestrator.workspace.ignored_files import IgnoredFileStore
from tests.harness.gates import GateHarness
from tests.harness.workspaces import WorkspaceHarness

PRIVATE_KEY = "-----BEGIN PRIVATE KEY-----\\n" + "CANARY" * 10


def create_harness(project, files, ignored, gate, **scenario_keys):
    """Evaluate a base with the tracked `files`, in a checkout that also has the files `ignored`."""
    patterns = {"/" + path.partition("/")[0] for path in ignored}
    project.commit_files({**files, ".gitignore": "\n".join(patterns)}).write_files(ignored)
    checks = [{"command": gate} if isinstance(gate, str) else gate]
    return GateHarness(project.path.parent, project, checks, **scenario_keys)


def list_selected_roots(harness):
    return sorted(IgnoredFileSelection.load(harness.scenario.gate[0], harness.get_attachment).digests_by_root)


def test_only_needed_files_are_provided(project):
    files = {"README.md": "See drafts.", "app.py": ""}
    harness = create_harness(project, files, {"data/input.csv": "42", "drafts/a": "x"}, "grep -q 42 data/input.csv")

    assert harness.base_verdict.gate_status.met
    assert list_selected_roots(harness) == ["data"]
    assert "needs ignored files, which are copied from your checkout: data." in harness.base_verdict.notes[0]
    assert harness.evaluate_change({"app.py": "VALUE = 1"}).gate_status.met


def test_passing_base_gets_no_file(project):
    harness = create_harness(project, {}, {"data/a": "x"}, "test ! -e data")

    assert harness.base_verdict.gate_status.met
    assert list_selected_roots(harness) == []


def test_file_that_is_never_read_can_be_needed(project):
    assert create_harness(project, {}, {"data/a": "x"}, "test -e data/a").base_verdict.gate_status.met


def test_failing_base_keeps_file_that_it_reads(project):
    harness = create_harness(project, {"answer": "41"}, {"data/expected": "42"}, "cmp answer data/expected")

    assert not harness.base_verdict.gate_status.met
    assert harness.evaluate_change({"answer": "42"}).gate_status.met


def test_stale_output_rejects_candidate_in_mode_without_review(project):
    check = {"benchmark": "grep -q good dist/bundle.js && cat score", "metric": "score", "better": "higher"}
    files = {"src/main.ts": "good", "score": "score: 1"}
    harness = create_harness(project, files, {"dist/bundle.js": "good"}, check, mode="evolve")

    verdict = harness.evaluate_change({"src/main.ts": "broken", "score": "score: 2"})

    assert not (verdict.accepted or verdict.viable or verdict.gate_status.met)
    assert "dist may be stale after the change to score, src/main.ts" in verdict.reason


def test_source_that_the_check_also_reads_makes_output_stale(project):
    files = {"schema.py": "good", "tools/emit.py": "import helper\nopen('data/table.json', 'w').write(helper.TEXT)"}
    harness = create_harness(project, files, {"data/table.json": "good"}, "cat schema.py && grep good data/table.json")

    verdict = harness.evaluate_change({"schema.py": "broken"})

    assert verdict.evidence.stale_files == ("data may be stale after the change to schema.py",)


def test_borrowed_version_file_is_stale_only_after_change_to_version(project):
    harness = create_harness(project, {"VERSION": "1.0"}, {"_version.py": "1.0"}, "grep 1.0 _version.py")

    assert harness.evaluate_change({"app.py": "VALUE = 1"}).evidence.stale_files == ()
    assert harness.evaluate_change({"VERSION": "invalid"}).evidence.stale_files == (
        "_version.py may be stale after the change to VERSION",
    )


def test_data_is_stale_only_after_change_to_unread_file(project):
    files = {"app.py": "", "convert.py": ""}
    harness = create_harness(project, files, {"data/table.json": "good"}, "cat app.py data/table.json")

    assert harness.evaluate_change({"app.py": "VALUE = 1"}).evidence.stale_files == ()
    assert harness.evaluate_change({"app.py": "VALUE = 1", "convert.py": None}).evidence.stale_files == (
        "data may be stale after the change to convert.py",
    )


@pytest.mark.parametrize(
    ("gate", "scenario_keys"),
    [("make -s program && grep good program", {}), ("grep good program", {"setup": "make -s program"})],
    ids=["check", "setup"],
)
def test_output_that_is_built_does_not_hide_failure(project, gate, scenario_keys):
    files = {"Makefile": "program: source\n\tcp source program\n", "source": "broken"}
    harness = create_harness(project, files, {"program": "good"}, gate, **scenario_keys)

    assert not harness.base_verdict.gate_status.met
    assert harness.evaluate_change({"source": "good"}).gate_status.met


def test_stale_output_does_not_hide_failing_build(project):
    files = {"Makefile": "program: source\n\tgrep good source && cp source program\n", "source": "broken"}

    assert not create_harness(project, files, {"program": "good"}, "make program").base_verdict.gate_status.met


def test_secrets_and_personal_files_reach_no_command(project):
    ignored = {
        "data/input": "needed",
        "data/.env": "CANARY",
        "data/server.pem": "CANARY",
        "data/account.json": f'{{"key": "{PRIVATE_KEY}"}}',
        "data/database.yml": "password: CANARY12345\n",
        "data/users.sqlite3": "CANARY",
        "config.json": '{"api_key": "CANARY-CANARY"}',
        ".idea/workspace.xml": "CANARY",
        "notes/plan": "CANARY",
        "salary.csv": "CANARY",
        "test_mine.py": "CANARY",
    }
    writable_file = project.path.parent / "writable/seen"
    gate = f"grep -rh 'CANAR[Y]\\|needed' --exclude-dir=.git . >> {writable_file}; cat config.json notes/* data/input"

    harness = create_harness(project, {}, ignored, gate)

    assert set(writable_file.read_text().split()) == {"needed"}
    assert "withheld as secrets: config.json" in harness.base_verdict.notes[-1]


def test_ignored_copy_of_hidden_test_is_withheld(project):
    hidden_test = "test $(cat answer) = 42"
    project.commit_files({".gitignore": "data", "answer": "1", "test_answer.sh": "false"})
    project.write_files({"data/input": "needed", "data/copy": hidden_test})

    harness = GateHarness(
        project.path.parent, project, "cat data/*; sh test_answer.sh", {"test_answer.sh": hidden_test}
    )

    assert harness.base_verdict.output.endswith("\nneeded")


def test_oversized_directory_is_named(project, monkeypatch):
    monkeypatch.setattr(ignored_files, "MAX_FILE_COUNT", 2)
    ignored = {"large/a": "1", "large/b": "2", "large/c": "3", "small/a": "4"}

    harness = create_harness(project, {}, ignored, "cat small/a large/a")

    assert list_selected_roots(harness) == ["small"]
    assert "MB: large." in harness.base_verdict.notes[-1]


def test_later_change_in_checkout_never_reaches_run(project):
    harness = create_harness(project, {}, {"data/a": "42"}, "grep 42 data/a")
    project.write_files({"data/a": "42, rebuilt"})
    assert harness.evaluate_change({"code": "1"}).gate_status.met

    shutil.rmtree(harness.mirror.directory / "ignored")

    assert "data (it has changed in" in harness.evaluate_change({"code": "2"}).output


def test_file_is_not_written_through_link(project):
    harness = create_harness(project, {}, {"data/a": "42"}, "grep 42 data/a")

    harness.evaluate_change(harness.create_candidate(f"ln -s {harness.writable_directory} data; rm .gitignore"))

    assert not list(harness.writable_directory.iterdir())


def test_benchmark_gets_its_input(project):
    check = {"benchmark": "sed 's/^/score: /' data/score", "metric": "score", "better": "higher"}

    assert create_harness(project, {}, {"data/score": "7"}, check).base_verdict.gate_status.checks[0].metric.value == 7


def test_sources_of_each_kind_of_output(project):
    makefile = "data/table.json: schema\n\tconvert $< $@\n\n\n\ncorpus:\n\tcurl -o fixtures/corpus.html $(URL)\n"
    project.commit_files({"Makefile": makefile, "reader.py": "open('samples/input.csv').read()"})
    harness = WorkspaceHarness(project)
    read_paths = {"app.py", "Makefile", "test_read.py", "package.json"}
    unread_paths = {"unread.py", "test_unread.py", "README.md"}
    changed_paths = " ".join(read_paths | unread_paths)
    commit = harness.create_candidate(f"echo | tee -a {changed_paths}; echo version | tee package.json app.py")
    build_sources = (read_paths | unread_paths) - {"test_read.py"}
    sources_by_output = {
        **dict.fromkeys(("dist/a.json", "pkg/fast.so", "pkg/tables.py", "program", "data/table.json"), build_sources),
        "fixtures/corpus.html": {"Makefile", "unread.py"},
        "samples/input.csv": {"unread.py"},
        "pkg/_version.py": {"package.json"},
        "pkg/version.ts": {"package.json", "app.py"},
        "vendor/lib/main.go": {"package.json"},
    }
    headers = {"program": "#!/bin/sh", "pkg/_version.py": "# file generated by setuptools-scm"}
    project.write_files({path: headers.get(path, path) for path in sources_by_output})
    store = IgnoredFileStore(harness.mirror)

    for path, sources in sources_by_output.items():
        root = path if path.startswith("pkg/") else path.partition("/")[0]
        output = IgnoredOutput(harness.mirror, root, {path: store.import_file(path)})
        assert set(output.list_changed_sources(commit, read_paths)) == sources, path
