"""`/undo`, on real files that real commands have changed."""

import os
import stat

import pytest

from orchestrator.chat import file_listing, storage
from orchestrator.chat.commands import execute_command
from orchestrator.chat.undo import signatures, snapshot
from orchestrator.chat.undo.checkpoints import CheckpointStore
from orchestrator.errors import InvalidInputError
from tests.compatibility.fixtures import get_fixture_path
from tests.harness import call_bash, call_tool, get_prompt, reply_with_text, run_cli

MIXED_CHANGES = """
echo changed > README.md; chmod 755 notes.txt; rm -r docs; mkdir -p new/empty; echo 1 > 'new/a b\n.py'
ln -sfn /etc link; rm script.sh; mkdir script.sh; touch script.sh/inner; mv src lib; ln -s lib src; chmod 500 private
"""


def read_tree(root):
    """Return the mode and the content or target of each entry below `root`, without `.git`."""
    entries = {}
    for path in root.rglob("*"):
        if ".git" not in path.relative_to(root).parts:
            mode = path.lstat().st_mode
            content = path.readlink() if stat.S_ISLNK(mode) else stat.S_ISREG(mode) and path.read_bytes()
            entries[str(path.relative_to(root))] = (mode, content)
    return entries


def read_state_files(home):
    return b"".join(path.read_bytes() for path in home.glob("**/undo/**/*") if path.is_file())


@pytest.mark.parametrize("is_repository", [True, False])
def test_undo_restores_what_a_command_changed(start_chat, run_calls, shop, tmp_path, is_repository):
    root = shop.path if is_repository else tmp_path / "plain"
    for name in ("README.md", "notes.txt", "docs/deep/a.md", "script.sh", "src/other.py", "private/b"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(f"\ufeff{name}\r\n".encode())
    (root / "docs/empty").mkdir()
    (root / "script.sh").chmod(0o750)
    (root / "link").symlink_to("README.md")
    expected = read_tree(root)
    session = start_chat("yolo", directory=root)
    run_calls(session, call_tool("Write", file_path="change.sh", content=MIXED_CHANGES), call_bash("sh -e change.sh"))
    assert (root / "src").is_symlink()

    execute_command("/undo", session, None)

    assert read_tree(root) == expected


def test_each_undo_removes_one_message(start_chat, run_calls, model, shop):
    session = start_chat("yolo")
    for value in (1, 2):
        run_calls(session, call_bash(f"echo 'total = {value}' > src/cart.py"))
    cost = session.format_cost()

    execute_command("/undo", session, None)
    assert (shop.path / "src/cart.py").read_text() == "total = 1\n"
    assert session.journal.list_prompts() == ["Go."]
    execute_command("/undo", session, None)

    assert (shop.path / "src/cart.py").read_text() == "total = 0\n"
    assert (session.journal.read(), session.format_cost()) == ([], cost)
    with pytest.raises(InvalidInputError, match="nothing to undo"):
        execute_command("/undo", session, None)


def test_undo_files_tells_the_model(start_chat, run_calls, model, shop):
    session = start_chat("accept-edits")
    run_calls(session, call_tool("Write", file_path="new.py", content="x"))
    run_calls(session)

    execute_command("/undo files", session, None)
    run_calls(session)

    assert not (shop.path / "new.py").exists()
    assert 'reverted the file changes made for "Go.". Removed: new.py' in get_prompt(model.requests[-1])
    assert len(session.journal.list_prompts()) == 3


def test_later_edits_of_the_user_are_kept(start_chat, run_calls, shop, home, capsys):
    session = start_chat("yolo")
    run_calls(session, call_bash("echo agent > README.md; mkdir new; touch new/agent.py"))
    shop.write_files({"README.md": "mine", "src/cart.py": "also mine", "new/user.py": "mine too"})

    execute_command("/undo", session, None)

    (backup_directory,) = home.glob("**/replaced-*")
    assert (backup_directory / "README.md").read_text() == "mine"
    assert [(shop.path / name).read_text() for name in ("README.md", "src/cart.py", "new/user.py")] == [
        *("Shop\n", "also mine", "mine too")
    ]
    assert f"{backup_directory}\nThese may have had your own edits, which are kept in that directory: README.md\n" in (
        capsys.readouterr().err
    )


def test_edit_during_a_permission_request_is_not_reverted(start_chat, run_calls, shop):
    session = start_chat(answers=[])

    def edit_and_allow(label):
        with (shop.path / "README.md").open("a") as file:
            file.write("mine\n")
        return "y"

    session._terminal.read_line = edit_and_allow
    run_calls(
        session, call_tool("Write", file_path="a.py", content="1"), call_tool("Write", file_path="b.py", content="2")
    )

    execute_command("/undo", session, None)

    assert list(shop.path.glob("*.py")) == []
    assert (shop.path / "README.md").read_text() == "Shop\nmine\nmine\n"


def test_secret_and_ignored_files_are_not_copied(start_chat, run_calls, shop, home, capsys):
    shop.write_files({".env": "TOKEN=hush-1", "build/out": "hush-2", "logs/a.log": "hush-3", "notes.txt": "draft"})
    shop.write_files({".git/info/exclude": "*.log\n"})
    objects = set(shop.path.glob(".git/objects/*/*"))
    session = start_chat("yolo")
    run_calls(session, call_bash("echo notes.txt > .gitignore; touch logs/new.py"))

    execute_command("/undo", session, None)

    assert "Restored: .gitignore\nRemoved: logs/new.py\n" in capsys.readouterr().err
    assert b"draft" in read_state_files(home)
    assert b"hush" not in read_state_files(home)
    assert set(shop.path.glob(".git/objects/*/*")) == objects
    assert not session.runner.policy.is_readable(next(home.glob("**/undo/blobs/*")))


def test_edit_of_an_ignored_file_is_reverted(start_chat, run_calls, shop, capsys):
    shop.write_files({"build/config": "old"})
    session = start_chat("accept-edits")
    calls = [
        call_tool("Read", file_path="build/config"),
        call_tool("Write", file_path="build/config", content="new"),
        call_tool("Write", file_path="build/b", content=""),
    ]
    run_calls(session, *calls)

    execute_command("/undo", session, None)

    assert {path.name: path.read_text() for path in shop.path.glob("build/*")} == {"config": "old"}
    assert "Not reverted" not in capsys.readouterr().err


def test_what_is_not_reverted_is_reported(start_chat, run_calls, shop, monkeypatch, capsys):
    monkeypatch.setattr(signatures, "MAX_TREE_ENTRIES", 15)
    shop.write_files({"build/deep/edited": "1", "build/deleted": "1", "build/same": "1"})
    shop.write_files({f".venv/{index}": "" for index in range(15)})
    head = shop.run_git("rev-parse", "--short=12", "HEAD")
    branch = shop.run_git("symbolic-ref", "HEAD")
    session = start_chat("yolo")
    run_calls(
        session,
        call_bash("echo 2 >> build/deep/edited; rm build/deleted; truncate -s 60M data.bin; echo 1 > .env"),
        call_bash("mkdir -p src/node_modules __pycache__; touch src/node_modules/{a..k}"),
        call_bash("git commit -q --allow-empty -m Empty; git switch -qc topic"),
    )

    execute_command("/undo", session, None)

    assert " ".join(capsys.readouterr().err.split()).endswith(
        "Not reverted: .env (secret, unreadable or too large), .venv (ignored by git, too large to compare), "
        "build/deep/edited (ignored by git, changed), build/deleted (ignored by git, deleted), "
        "data.bin (secret, unreadable or too large), src/node_modules/ (ignored by git, 12 created) "
        f"Commits, refs and the index are not reverted. The message changed HEAD (was at {branch}), "
        f"{branch} (was at {head}), refs/heads/topic (created)."
    )


def test_undo_files_stops_at_a_message_that_changed_only_ignored_files(start_chat, run_calls, shop, capsys):
    session = start_chat("yolo")
    run_calls(session, call_tool("Write", file_path="new.py", content="x"))
    run_calls(session, call_bash("mkdir build"))

    execute_command("/undo files", session, None)

    assert (shop.path / "new.py").exists()
    assert "Not reverted: build (ignored by git, created)" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command", ["mv build data; mv README.md data; echo 1 > data/new", "mv build/data.csv README.md; mv big src/big"]
)
def test_moved_file_without_a_copy_is_moved_back(start_chat, run_calls, shop, monkeypatch, capsys, command):
    monkeypatch.setattr(snapshot, "MAX_FILE_BYTES", 100)
    shop.write_files({"build/data.csv": "only copy", "big": "x" * 101})
    (shop.path / "build").chmod(0o700)
    expected = read_tree(shop.path)
    session = start_chat("yolo")
    run_calls(session, call_bash(command))
    assert not (shop.path / "build/data.csv").exists()

    execute_command("/undo", session, None)

    assert read_tree(shop.path) == expected
    assert "Not reverted" not in capsys.readouterr().err


def test_moved_file_stays_if_its_earlier_path_is_in_use(start_chat, run_calls, shop, capsys):
    shop.write_files({"build/data.csv": "only copy"})
    session = start_chat("yolo")
    run_calls(session, call_bash("mv build/data.csv old.csv; echo new > build/data.csv"))

    execute_command("/undo", session, None)

    assert (shop.path / "old.csv").read_text() == "only copy"
    assert "old.csv (moved from build/data.csv, which is in use)" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["new.csv", "README.md"])
def test_backup_of_a_moved_and_edited_file_never_expires(start_chat, run_calls, shop, home, capsys, name):
    shop.write_files({"build/data.csv": "only copy"})
    session = start_chat("yolo")
    run_calls(session, call_bash(f"mv build/data.csv {name}; printf ! >> {name}"))
    execute_command("/undo", session, None)
    session.close()

    with storage.open_storage(session.settings.model_copy(update={"keep": 0}), shop.path):
        assert not list(home.glob("**/undo/conversations"))

    assert [path.read_text() for path in home.glob(f"**/replaced-*/{name}")] == ["only copy!"]
    assert "build/data.csv (ignored by git, deleted)\nContent that the message moved" in capsys.readouterr().err


@pytest.mark.parametrize("is_pointer_committed", [True, False])
def test_size_limit_counts_files_that_head_does_not_store(start_chat, shop, monkeypatch, is_pointer_committed):
    monkeypatch.setattr(snapshot, "MAX_UNCOMMITTED_BYTES", 100_000)
    content = "x" * 200_000
    shop.commit_files({"model.bin": "pointer" if is_pointer_committed else content})
    shop.write_files({"model.bin": content})
    checkpoints = start_chat().checkpoints
    checkpoints.begin_message("Go.", 0)

    checkpoints.prepare_for_write()

    assert ("LFS files" in checkpoints.list_checkpoints()[0].scan_error) == is_pointer_committed


def test_undo_never_writes_through_a_symlink(start_chat, run_calls, shop, tmp_path, capsys):
    session = start_chat("yolo")
    run_calls(session, call_bash("echo 1 > src/cart.py"))
    (shop.path / "src").rename(tmp_path / "outside")
    (shop.path / "src").symlink_to(tmp_path / "outside")

    execute_command("/undo", session, None)

    assert (tmp_path / "outside/cart.py").read_text() == "1\n"
    assert "src/cart.py (its directory is now a symlink)" in capsys.readouterr().err


def test_undo_in_a_subdirectory_covers_nested_repositories(start_chat, run_calls, shop):
    shop.write_files({"src/vendor/.git/HEAD": "", "src/vendor/.gitignore": "out\n", "src/vendor/a.c": "old"})
    session = start_chat("yolo", directory=shop.path / "src")
    run_calls(session, call_bash("echo new | tee cart.py vendor/a.c vendor/out"))

    execute_command("/undo", session, None)

    contents = [(shop.path / "src" / name).read_text() for name in ("cart.py", "vendor/a.c", "vendor/out")]
    assert contents == ["total = 0\n", "old", "new\n"]


def test_oversized_directory_falls_back_to_file_tools(start_chat, run_calls, shop, monkeypatch, capsys):
    monkeypatch.setattr(file_listing, "MAX_LISTED_FILES", 2)
    session = start_chat("accept-edits")
    run_calls(
        session, call_tool("Read", file_path="README.md"), call_tool("Write", file_path="README.md", content="new")
    )

    execute_command("/undo", session, None)

    assert (shop.path / "README.md").read_text() == "Shop\n"
    assert "/undo reverts only Write and Edit, not commands: it has over 2 files" in capsys.readouterr().err


def test_message_of_a_killed_chat_can_be_undone(start_chat, run_calls, shop, monkeypatch):
    first = start_chat("yolo")
    with monkeypatch.context() as patch:
        patch.setattr(CheckpointStore, "end_message", lambda self, was_sent: None)
        run_calls(first, call_bash("echo 1 > src/cart.py"))
    first.close()

    execute_command("/undo", start_chat(resume=True), None)

    assert (shop.path / "src/cart.py").read_text() == "total = 0\n"


def test_blobs_of_expired_conversations_are_pruned(start_chat, run_calls, shop, home):
    shop.write_files({"notes.txt": "first draft"})
    session = start_chat("accept-edits")
    run_calls(session, call_tool("Write", file_path="a.py", content=""))
    expired_journal = session.journal.path
    session.clear_conversation()
    expired_journal.unlink()
    for path in home.glob("**/undo/blobs/*"):
        os.utime(path, (0, 0))
    shop.write_files({"notes.txt": "second draft"})

    run_calls(session, call_tool("Write", file_path="b.py", content=""))

    assert b"first draft" not in read_state_files(home)
    assert b"second draft" in read_state_files(home)


def test_undo_leaves_a_conversation_of_format_1_whole(start_chat, run_calls):
    stored_lines = get_fixture_path(1, "chat.jsonl").read_bytes()
    journal_path = start_chat().journal.path
    journal_path.write_bytes(stored_lines)
    session = start_chat(resume=True)
    entries = session.journal.read()
    run_calls(session)

    execute_command("/undo", session, None)

    assert session.journal.read() == entries
    assert journal_path.read_bytes().startswith(stored_lines)
    with pytest.raises(InvalidInputError, match="no earlier checkpoint"):
        execute_command("/undo", session, None)


def test_undo_works_with_print_after_continue(shop, model):
    model.script_replies("chat", call_bash("echo 1 > src/cart.py"), reply_with_text("Done."))
    run_cli("chat", "--yolo", "-p", "Change it", cwd=shop.path, env=model.env)

    result = run_cli("chat", "--continue", "-p", "/undo", cwd=shop.path, env=model.env)

    assert 'Undid "Change it"' in result.stderr
    assert (shop.path / "src/cart.py").read_text() == "total = 0\n"
    assert len(model.requests) == 2
