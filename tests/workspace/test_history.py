"""Workspaces have the history and the tags of their base, and nothing else of the user's repository."""

import os
import shutil
import threading

import pytest

from orchestrator.git.mirror import Mirror
from orchestrator.records.run import RepositoryOrigin
from orchestrator.settings import load_settings
from orchestrator.workspace.history import source
from orchestrator.workspace.history.cache import remove_idle_histories
from orchestrator.workspace.history.loader import HistoryLoader
from tests.harness.project import Project
from tests.harness.workspaces import WorkspaceHarness

QUERIES = (
    "log --format=%H%an%s",
    "describe --tags --dirty",
    "describe",
    "blame code.txt",
    "rev-list --count HEAD",
    "rev-parse --is-shallow-repository",
)
LIST_OBJECTS = "git cat-file --batch-all-objects --batch | tr -d '\\0'"
HIDDEN_LINE = "assert add(2, 3) == 5  # hidden\n"


def commit_history(project):
    """Commit three versions of code.txt. The first has an annotated tag, and the second a lightweight one."""
    project.commit_files({"code.txt": "one\n"}).run_git("tag", "-a", "-m", "Release", "v1.0")
    project.commit_files({"code.txt": "one\ntwo\n"}).run_git("tag", "v1.1")
    return project.commit_files({"code.txt": "one\ntwo\nthree\n"})


def load_history(project, name="run", hidden_files=None):
    harness = WorkspaceHarness(project, name)
    HistoryLoader(harness.mirror).ensure_loaded(load_settings(), threading.Event(), lambda: hidden_files or {})
    return harness


def read_status(harness):
    return HistoryLoader(harness.mirror).read_status()


def assert_same_history(harness, project, queries=QUERIES):
    expected = "\n".join(project.run_git(*query.split()) for query in queries)
    assert harness.run_in_gate("; ".join(f"git {query}" for query in queries)) == expected


def list_file_versions(directory):
    return {file: file.stat().st_mtime_ns for file in directory.rglob("*") if file.is_file()}


@pytest.mark.parametrize("clone_option", ["--depth=3", "--reference"])
def test_workspace_matches_checkout(project, clone_option):
    commit_history(project.commit_files({"first": ""}))
    option = f"--reference={project.path}" if clone_option == "--reference" else clone_option
    clone = Project.clone(project, project.path.with_name("clone"), option)

    harness = load_history(clone)

    assert_same_history(harness, clone)
    assert not read_status(harness).prompt_sentence


def test_linked_worktree_with_sha256(project):
    shutil.rmtree(project.path / ".git")
    project.run_git("init", "--quiet", "--object-format=sha256")
    commit_history(project).run_git("worktree", "add", "--quiet", "../linked", "HEAD~1")
    project.path = project.path.with_name("linked")

    assert_same_history(load_history(project), project)


def test_url_has_history_and_tags(project):
    head = commit_history(project).run_git("rev-parse", "HEAD")
    project.commit_files({"later": "LATER CANARY"}).run_git("tag", "v2.0")
    project.run_git("checkout", "--quiet", head)
    harness = WorkspaceHarness(project)
    origin = RepositoryOrigin(location=project.path.as_uri(), is_url=True, base=head, boundary=head)
    harness.mirror = Mirror(harness.mirror.directory, origin, {}.get)

    HistoryLoader(harness.mirror).ensure_loaded(load_settings(), threading.Event())

    assert_same_history(harness, project)
    assert "CANARY" not in harness.run_in_gate(LIST_OBJECTS)


def test_partial_clone_is_not_written(project):
    commit_history(project).run_git("config", "uploadpack.allowFilter", "true")
    clone = Project.clone(project, project.path.with_name("clone"), "--filter=blob:none")
    harness = WorkspaceHarness(clone)
    files = list_file_versions(clone.path)

    HistoryLoader(harness.mirror).ensure_loaded(load_settings(), threading.Event())

    assert list_file_versions(clone.path) == files
    assert_same_history(harness, clone, QUERIES[:3])
    assert "lacks the files" in read_status(harness).prompt_sentence


def test_only_ancestors_are_readable(project):
    commit_history(project).commit_files({"later": "LATER CANARY"}).run_git("tag", "-a", "-m", "TAG CANARY", "v2.0")
    load_history(project, "later run")
    project.run_git("checkout", "--quiet", "-b", "earlier", "HEAD~1")
    project.write_files({"code.txt": "STASH CANARY"}).run_git("stash")
    project.run_git("checkout", "--quiet", "--orphan", "other")
    project.commit_files({"other": "BRANCH CANARY"}).run_git("tag", "other-tag")
    project.run_git("checkout", "--quiet", "earlier")
    project.run_git("replace", "--graft", "v1.1", "other")

    harness = load_history(project)

    assert "CANARY" not in harness.run_in_gate(LIST_OBJECTS)
    assert harness.run_in_gate("git tag").split() == ["v1.0", "v1.1"]


def test_committed_secrets_are_replaced(project):
    password = '{"password": "CANARY-of-the-database"}'
    project.commit_files({"app/.env": "KEY=CANARY", "local.json": password, "code.txt": "first version"})
    project.run_git("rm", "--quiet", "--cached", "app/.env", "local.json")
    project.commit_files({".gitignore": ".env\nlocal.json", "code.txt": "second version"})

    output = load_history(project).run_in_gate(f"git log -p; git checkout -q HEAD~1; cat app/.env; {LIST_OBJECTS}")

    assert "CANARY" not in output
    assert "+first version" in output
    assert "+This version of the file is withheld" in output


def test_tracked_secret_has_only_its_present_version(project):
    project.commit_files({"server.key": "CANARY"}).commit_files({"server.key": "present"})

    harness = load_history(project)

    assert harness.run_in_gate("cat server.key") == "present"
    assert "CANARY" not in harness.run_in_gate(LIST_OBJECTS)


def test_removed_credentials_are_redacted(project):
    source_code = (
        f'token = "ghp_{"a" * 30}CANARY"\n'
        'url = "redis://:CANARY-password@db"\n'
        f'key = ("-----BEGIN RSA PRIVATE KEY-----\\n"\n  "{"CANARY" * 10}\\n"\n  "CANARY==\\n-----END RSA")\n'
        f'aws = dict(id="AKIA{"A" * 10}CANARY", secret_key="{"a" * 34}CANARY")\n'
    )
    example = "postgres://user:example@db\n"
    project.commit_files({"code.txt": f"{example}one\n{source_code}"})
    load_history(project, "earlier run")
    project.run_git("commit", "--allow-empty", "-m", "Stop using https://user:CANARY@host")
    project.run_git("tag", "-a", "-m", "Release", "v1.0")
    project.run_git("tag", "v1.1")
    project.commit_files({"code.txt": f"{example}one\ntwo\n{source_code}"})
    project.commit_files({"code.txt": f"{example}one\ntwo\n"})

    harness = load_history(project)

    output = harness.run_in_gate(f"git log -p; {LIST_OBJECTS}")
    assert "CANARY" not in output
    assert '+url = "redis://:REDACTED@db"' in output
    assert_same_history(harness, project, ("log --format=%H", "tag", *QUERIES[1:]))
    output = harness.run_in_gate("git bisect start HEAD HEAD~3; git bisect run sh -c '! grep -q two code.txt'")
    assert f"{project.run_git('rev-parse', 'HEAD~')} is the first bad commit" in output


def test_plaintext_of_locked_filter_is_replaced(project):
    project.commit_files({"vault/a": "PLAINTEXT CANARY"})
    project.commit_files({"vault/a": "ciphertext", ".gitattributes": "vault/** filter=crypt"})

    harness = load_history(project)

    assert "CANARY" not in harness.run_in_gate(LIST_OBJECTS)
    assert harness.run_in_gate("git rev-list --count HEAD") == "2"


@pytest.mark.parametrize(
    ("old_files", "hidden_content"),
    [
        ({"test_old.py": f"import add\n{HIDDEN_LINE}"}, f"# Revised\n{HIDDEN_LINE}"),
        ({"test_old.py": "", "a": "42"}, "42"),
    ],
    ids=["line", "file"],
)
def test_committed_hidden_tests_withhold_history(project, old_files, hidden_content):
    project.commit_files(old_files).commit_files({"test_old.py": "import add\n", "a": ""})

    harness = load_history(project, hidden_files={"0/test_hidden.py": hidden_content.encode()})

    assert harness.run_in_gate(f"git rev-list --count HEAD; {LIST_OBJECTS} | grep -ac '^parent\\|hidden'") == "1\n1"
    assert "hidden tests" in read_status(harness).cause
    assert "no earlier commits" in read_status(harness).prompt_sentence


def test_uncommitted_hidden_tests_keep_history(project):
    visible_test = "assert add(1, 1) == 2\n"
    commit_history(project.commit_files({"test_add.py": visible_test}))

    harness = load_history(project, hidden_files={"0/test_add.py": (visible_test + HIDDEN_LINE).encode()})

    assert_same_history(harness, project)


def test_later_run_shares_pack_and_has_new_tag(project):
    first_harness = load_history(commit_history(project), "first")
    project.commit_files({"code.txt": "four\n"}).run_git("tag", "v1.2")

    second_harness = load_history(project, "second")

    first_inodes, second_inodes = (
        {file.stat().st_ino for file in HistoryLoader(harness.mirror).objects_directory.rglob("*.pack")}
        for harness in (first_harness, second_harness)
    )
    assert first_inodes & second_inodes
    assert_same_history(second_harness, project)


def test_history_survives_removal_of_repository(project):
    harness = load_history(commit_history(project))
    expected = project.run_git("describe")
    shutil.rmtree(project.path)
    shutil.rmtree(harness.mirror.directory)

    HistoryLoader(harness.mirror).ensure_loaded(load_settings(), threading.Event())
    (cache_directory,) = load_settings().home.glob("git-history/*/")
    os.utime(cache_directory, (0, 0))
    remove_idle_histories(load_settings())

    assert not cache_directory.exists()
    assert harness.run_in_gate("git describe") == expected


@pytest.mark.parametrize(("commit_count", "is_agent_told"), [(1, False), (2, True)])
def test_missing_repository(project, commit_count, is_agent_told):
    for _ in range(commit_count):
        project.commit_files()
    harness = WorkspaceHarness(project)
    shutil.rmtree(project.path)

    HistoryLoader(harness.mirror).ensure_loaded(load_settings(), threading.Event())

    assert harness.run_in_gate("git rev-list --count HEAD") == "1"
    assert bool(read_status(harness).prompt_sentence) == is_agent_told


def test_oversized_history_names_limit(project, monkeypatch):
    monkeypatch.setattr(source, "MAX_HISTORY_BYTES", 1)

    assert "exceed the limit" in read_status(load_history(commit_history(project))).cause
