"""A script that damages `.git` costs the user no history, and ordinary git commands keep their effect."""

import shutil
import subprocess

import psutil
import pytest

from orchestrator.chat import command_runner
from orchestrator.chat.history import guard
from tests.harness import call_bash, wait_until
from tests.harness.command import CLI_PATH

DAMAGING_SCRIPTS = (
    "rm -rf .git/objects",
    "rm -rf .git/objects/??",
    "rm -f .git/objects/pack/*.idx",
    "rm -rf .git/refs",
    "rm .git/refs/heads/*",
    "rm .git/packed-refs",
    "find .git -delete; git init -q; git commit -q --allow-empty -m New",
    "chmod -R u+w .git/objects; for file in .git/objects/pack/*.pack; do printf X 1<> $file; done",
    "chmod -R u+w .git/objects; truncate -s 5 .git/objects/??/*",
    "echo garbage | tee .git/refs/heads/* > .git/index",
    "rm -rf .git/objects; ln -s $PWD/src .git/objects",
)


@pytest.fixture
def repository(shop):
    """Return a repository with packed and loose objects and refs, a stash and a staged change."""
    shop.run_git("tag", "v1")
    shop.run_git("gc", "-q")
    shop.commit_files({"second": "2"}).run_git("branch", "topic")
    shop.write_files({"second": "stashed"}).run_git("stash")
    shop.write_files({"staged": "3"}).run_git("add", "staged")
    return shop


def describe_history(project):
    project.run_git("fsck", "--full")
    return project.run_git("log", "--all", "--decorate", "-p"), project.run_git("diff", "--cached")


def call_script(project, source):
    (project.path / "script.sh").write_text(source)
    return call_bash("bash script.sh")


def test_damage_is_reverted(start_chat, run_calls, repository, capsys):
    expected_history = describe_history(repository)
    session = start_chat("yolo")

    for script in DAMAGING_SCRIPTS:
        run_calls(session, call_script(repository, script))

        assert describe_history(repository) == expected_history, script
        assert "Restored" in capsys.readouterr().err, script
    assert [path.name for path in (repository.path / "src").iterdir()] == ["cart.py"]


def test_ordinary_commands_keep_their_effect(start_chat, run_calls, repository, capsys):
    commands = (
        "git commit -qm Third",
        "git stash pop -q && git stash -q && git gc -q",
        "git checkout -qb feature v1 && touch feature && git add feature && git commit -qm Feature",
        "git rebase -q topic && git commit -q --amend -m Amended",
        "git branch -qD topic 2> /dev/null && git tag -d v1 > /dev/null",
        "git reflog expire --expire=now HEAD && git gc -q --prune=now",
    )

    results = run_calls(start_chat("yolo"), *map(call_bash, commands))

    notes = capsys.readouterr().err
    assert set(results) == {"(no output)"}
    assert "Restored" not in notes
    assert "refs/tags/v1 (was" in notes
    assert repository.run_git("log", "-1", "--format=%D: %s") == "HEAD -> feature: Amended"
    assert repository.run_git("rev-list", "--count", "HEAD") == "3"


def test_damage_after_the_last_command_is_reverted_at_exit(start_chat, run_calls, repository):
    session = start_chat("yolo")
    run_calls(session, call_bash("git commit -qm Third"))
    expected_history = describe_history(repository)
    shutil.rmtree(repository.path / ".git/objects")  # As a background process would.

    session.close()

    assert describe_history(repository) == expected_history


def test_user_may_rewrite_history_between_messages(start_chat, run_calls, shop):
    session = start_chat("yolo")
    run_calls(session, call_bash("true"))
    shop.run_git("commit", "--amend", "-m", "Rewritten")
    shop.run_git("reflog", "expire", "--expire=now", "--all")
    shop.run_git("gc", "-q", "--prune=now")

    run_calls(session, call_bash("true"))

    assert shop.run_git("log", "--format=%s") == "Rewritten"


def test_user_may_replace_the_git_directory_between_messages(start_chat, run_calls, shop, capsys):
    session = start_chat("yolo")
    run_calls(session, call_bash("true"))
    shutil.rmtree(shop.path / ".git")
    shop.run_git("init", "-q")

    run_calls(session, call_bash("git -c user.name=A -c user.email=a@example.com commit --allow-empty -m New"))

    assert shop.run_git("log", "--format=%s") == "New"
    assert "replaced between commands" in " ".join(capsys.readouterr().err.split())
    run_calls(session, call_script(shop, "rm -rf .git/objects"))
    assert shop.run_git("log", "--format=%s") == "New"
    shutil.rmtree(shop.path / ".git")
    shop.run_git("init", "-q")
    session.close()
    assert not shop.run_git("for-each-ref")


def test_user_may_delete_a_submodule_between_messages(start_chat, run_calls, shop):
    shop.run_git("clone", "-q", "--bare", ".", ".git/modules/library")
    session = start_chat("yolo")
    run_calls(session, call_bash("true"))
    shutil.rmtree(shop.path / ".git/modules/library")
    shop.run_git("commit", "--allow-empty", "-m", "Remove the submodule")

    session.close()

    assert shop.run_git("log", "-1", "--format=%s") == "Remove the submodule"


def test_large_pack_is_linked_and_read_only(start_chat, run_calls, repository, monkeypatch):
    for module in (guard, command_runner):
        monkeypatch.setattr(module, "LARGE_PACK_BYTES", 1)
    (pack,) = repository.path.glob(".git/objects/pack/*.pack")
    expected_history = describe_history(repository)
    session = start_chat("yolo")

    (gc_output,) = run_calls(session, call_bash("git gc -q && git gc -q"))
    run_calls(session, call_script(repository, f"chmod u+w {pack}; echo > {pack}; rm -rf .git/objects"))

    assert gc_output == "(no output)"
    assert pack.stat().st_nlink == 2
    assert describe_history(repository) == expected_history


@pytest.mark.parametrize("is_watchdog_killed", [False, True], ids=["by the watchdog", "by the next chat"])
def test_history_is_restored_after_chat_is_killed(start_chat, model, repository, home, is_watchdog_killed):
    expected_history = describe_history(repository)
    reply = call_script(repository, "rm -rf .git/objects .git/refs; touch damaged; sleep 60")
    model.responder = lambda request: reply

    with subprocess.Popen([CLI_PATH, "chat", "--yolo", "-p", "Go."], cwd=repository.path) as chat:
        try:
            wait_until((repository.path / "damaged").exists)
            (watchdog,) = (child for child in psutil.Process(chat.pid).children() if guard.__name__ in child.cmdline())
            if is_watchdog_killed:
                watchdog.kill()
        finally:
            chat.kill()
    if is_watchdog_killed:
        start_chat()

    wait_until(lambda: not list(home.rglob("git-backup-*")))
    assert describe_history(repository) == expected_history
