"""A secret file that git tracks: no command can read its content, and git treats it as unchanged."""

import os

import pytest

from orchestrator.settings import save_settings
from tests.harness import call_bash, call_tool
from tests.harness.required_programs import require_programs

OLD_KEY = "Zk3vQ9mWx7Lp2RtYb8NcHd5FjA6sUe4G"
KEY = "q7XnB2wVr9KdM4hTz6CyPf3LsJ8aEg5D"
# The output goes to a file, where no redaction applies.
COPY_EVERYTHING = (
    "{ find . -name .git -prune -o -name copy -o -type f -exec cat {} +; git log --all -p --text; "
    "git cat-file --batch-all-objects --batch; "
    "find . -path '*/objects/??/*' -exec perl -MCompress::Zlib -0777 -ne 'print uncompress($_)' {} +; } > copy 2>&1"
)


def commit_old_files(project, files):
    """Commit `files` with a time in the past, so that chat need not wait for the next second."""
    project.write_files(files)
    for name in files:
        os.utime(project.path / name, (1, 1))
    project.commit_files()


def assert_no_secret_copied(project):
    content = (project.path / "copy").read_text(errors="replace")
    assert "total = 0" in content
    assert not [secret for secret in (KEY, OLD_KEY, "hush-") if secret in content]


@pytest.mark.parametrize("is_packed", [False, True])
def test_commands_cannot_read_any_version(start_chat, run_calls, shop, is_packed):
    shop.commit_files({"server.key": OLD_KEY, "removed.env": "TOKEN=hush-0\n"})
    (shop.path / "removed.env").unlink()
    commit_old_files(shop, {"server.key": KEY, "node_modules/a/.env": "TOKEN=hush-2\n"})
    shop.write_files({".env": "TOKEN=hush-1\n"}).run_git("hash-object", "-w", ".env")
    if is_packed:
        shop.run_git("gc", "--quiet")

    run_calls(start_chat("yolo"), call_bash(COPY_EVERYTHING), call_bash("git gc; git repack -ad; git prune"))

    assert_no_secret_copied(shop)
    shop.run_git("fsck", "--full")
    assert shop.run_git("show", "HEAD~:server.key") == OLD_KEY


@pytest.mark.parametrize("is_edited", [False, True])
def test_git_treats_the_file_as_unchanged(start_chat, run_calls, shop, is_edited):
    if is_edited:
        commit_old_files(shop, {"server.key": OLD_KEY})
        shop.write_files({"server.key": f"{KEY}\n"})
    else:
        shop.commit_files({"server.key": f"{KEY}\n"})
    edit = "echo 1 >> README.md && git stash -q && git stash pop -q && git add -A && git commit -qam Edit"

    results = run_calls(start_chat("yolo"), call_bash("git status --short && git diff"), call_bash(edit))

    assert results == ["(no output)"] * 2
    assert shop.run_git("show", "--name-only", "--format=%s") == "Edit\n\nREADME.md"
    assert shop.run_git("status", "--short") == (" M server.key" if is_edited else "")
    assert (shop.path / "server.key").read_text() == f"{KEY}\n"


def test_commands_cannot_read_the_copy_in_git_lfs(start_chat, run_calls, shop):
    require_programs("git-lfs")
    shop.run_git("lfs", "install")
    shop.run_git("lfs", "track", "*.key", "*.csv")
    commit_old_files(shop, {"server.key": KEY, "data.csv": "total = 0"})

    run_calls(start_chat("yolo"), call_bash("cat .git/lfs/objects/*/*/* > copy"))

    assert_no_secret_copied(shop)


def test_stand_in_is_never_staged(start_chat, run_calls, shop):
    commit_old_files(shop, {"server.key": KEY})

    _, status = run_calls(start_chat("yolo"), call_bash("git read-tree HEAD; git add -A"), call_bash("git status -s"))

    assert status == "(no output)"
    assert shop.run_git("show", ":server.key") == KEY


@pytest.mark.parametrize("old_files", [{}, {"server.key": OLD_KEY}], ids=["added", "changed"])
def test_checkout_gives_the_user_the_real_file(start_chat, run_calls, shop, old_files):
    shop.commit_files(old_files)
    shop.run_git("checkout", "--quiet", "-b", "deploy")
    shop.commit_files({"server.key": KEY}).run_git("checkout", "--quiet", "-")

    run_calls(start_chat("yolo"), call_bash("git switch deploy"), call_bash(COPY_EVERYTHING))

    assert_no_secret_copied(shop)
    assert (shop.path / "server.key").read_text() == KEY
    assert shop.run_git("status", "--short") == "?? copy"


def test_moved_secret_stays_masked(start_chat, run_calls, shop):
    commit_old_files(shop, {"keys/server.key": KEY})
    shop.write_files({"config/.env": "TOKEN=hush-1\n"})
    session = start_chat("yolo")

    run_calls(session, call_bash("mkdir node_modules; mv keys config node_modules"))
    session.runner.close()
    run_calls(session, call_bash(COPY_EVERYTHING))

    assert_no_secret_copied(shop)


def test_nested_repository_is_masked(start_chat, run_calls, shop):
    nested = type(shop).clone(shop, shop.path / "nested")
    commit_old_files(nested, {"server.key": KEY})

    _, status = run_calls(
        start_chat("yolo"), call_bash(f"cd nested; {COPY_EVERYTHING}"), call_bash("git -C nested status --short")
    )

    assert_no_secret_copied(nested)
    assert status == "?? copy"


def test_public_and_granted_files_stay_readable(start_chat, run_calls, shop):
    certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
    files = {"a/.npmrc": "package-lock=false\n", "a/ca.pem": certificate, "a/fixture.key": OLD_KEY}
    commit_old_files(shop, {**files, "server.key": KEY})
    save_settings(chat_sandbox={"read": ["a/fixture.key"]})

    _, error = run_calls(start_chat("yolo"), call_bash("cp -r a b"), call_bash("echo 'rm server.key' > s; sh s"))

    assert [(shop.path / name.replace("a/", "b/")).read_text() for name in files] == list(files.values())
    assert "`chat_sandbox.read`" in error


def test_key_is_redacted_without_mounts(start_chat, run_calls, shop):
    shop.commit_files({"server.key": f"TOKEN={OLD_KEY}\n"}).commit_files({"server.key": f"TOKEN={KEY}\n"})
    os.environ["ORCHESTRATOR_ISOLATION"] = "files"

    matches, log = run_calls(start_chat("yolo"), call_bash("grep -r TOKEN ."), call_bash("git log -p | tr a-z A-Z"))

    assert matches == "./server.key:[redacted secret]"
    assert "+TOTAL = 0" in log
    assert not [key for key in (KEY, OLD_KEY) if key[5:15].upper() in log]


def test_redaction_marker_is_not_written_back(start_chat, run_calls, shop):
    commit_old_files(shop, {"server.key": KEY, "config.py": f"key = '{KEY}'\n"})

    listing, error = run_calls(
        start_chat("yolo"),
        call_tool("Read", file_path="config.py"),
        call_tool("Write", file_path="config.py", content="key = '[redacted secret]'\nport = 1\n"),
    )

    assert "key = '[redacted secret]'" in listing
    assert "Use Edit" in error
    assert KEY in (shop.path / "config.py").read_text()
