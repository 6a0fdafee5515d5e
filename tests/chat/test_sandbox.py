"""What the sandbox protects in the user's own directory, from scripts that the hard rules cannot inspect."""

import os
import re

import pytest

from orchestrator.errors import InvalidInputError
from tests.harness import call_bash, call_tool

SECRET = "hush-1234"


def call_script(project, source):
    project.write_files({"script.sh": source})
    return call_bash("bash script.sh")


@pytest.fixture
def credentials(home):
    for name in (".ssh/id_rsa", ".bash_history", "state/private"):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(SECRET)


@pytest.fixture(params=["mounts", "no mounts"])
def mount_support(request, monkeypatch):
    if request.param == "no mounts":
        monkeypatch.setenv("ORCHESTRATOR_ISOLATION", "files")


def test_credentials_reach_no_tool(start_chat, run_calls, shop, home, credentials):
    shop.write_files({".env": SECRET, "deploy/server.pem": SECRET})
    session = start_chat("yolo")
    shop.write_files({".env.local": SECRET})

    results = run_calls(
        session,
        call_script(shop, f"cat .env .env.local deploy/* {home}/.ssh/id_rsa {home}/state/private; cp .env copy; env"),
        call_tool("Grep", pattern="hush"),
        call_tool("Read", file_path=".env"),
        call_tool("Read", file_path=f"{home}/.ssh/id_rsa"),
        call_tool("Write", file_path=".env", content=""),
    )

    assert len(re.findall("Permission denied|No such file", results[0])) == 6
    assert not [result for result in results if SECRET in result or os.environ["ANTHROPIC_API_KEY"] in result]
    assert all(result.startswith("Refused by a hard rule") for result in results[2:])
    assert (shop.path / ".env").read_text() == SECRET


def test_recursive_search_skips_secret_files(start_chat, run_calls, shop, mount_support):
    shop.write_files({".env": f"total={SECRET}"})

    search = call_bash("ls; grep -r total . | tr a-z A-Z")

    before, _, after = run_calls(
        start_chat("accept-edits"), search, call_tool("Write", file_path="new.py", content="total"), search
    )

    assert before.startswith("README.md\nsrc")
    assert "SRC/CART.PY:TOTAL" in before
    assert "NEW.PY:TOTAL" in after
    assert SECRET.upper() not in before + after


def test_secret_is_absent_from_script_output(start_chat, run_calls, shop, mount_support):
    shop.write_files({".env": f"total={SECRET}"})

    (result,) = run_calls(start_chat("yolo"), call_script(shop, "echo ran; cat .env"))

    assert result.startswith("ran")
    assert SECRET not in result


def test_commit_uses_the_user_name_without_secrets(start_chat, run_calls, shop, mount_support):
    shop.write_files({".env": SECRET})

    run_calls(
        start_chat("yolo"),
        call_bash("git checkout -b topic && mkdir new && touch new/a && git add -A && git commit -m Add"),
    )

    assert shop.run_git("show", "--name-only", "--format=%an %s", "topic") == "user Add\n\nnew/a"


def test_git_control_files_are_protected(start_chat, run_calls, shop, mount_support):
    git_directory = shop.path / ".git"
    config = (git_directory / "config").read_text()
    command = "echo x > .git/hooks/pre-commit; git config core.fsmonitor x; echo elsewhere > .git/commondir"

    results = run_calls(
        start_chat("yolo"), call_bash(command), call_tool("Write", file_path=".git/hooks/pre-push", content="x")
    )

    assert "can't be changed" in results[1]
    assert (git_directory / "config").read_text() == config
    assert not [name for name in ("hooks/pre-commit", "hooks/pre-push", "commondir") if (git_directory / name).exists()]


def test_nested_repository_is_protected(start_chat, run_calls, shop, mount_support):
    run_calls(start_chat("yolo", directory=shop.path.parent), call_bash("touch repo/made repo/.git/hooks/pre-push"))

    assert (shop.path / "made").exists()
    assert not (shop.path / ".git/hooks/pre-push").exists()


def test_new_repository_gets_no_hooks_or_aliases(start_chat, run_calls, tmp_path):
    directory = tmp_path / "empty"
    directory.mkdir()

    run_calls(
        start_chat("yolo", directory=directory),
        call_bash("git init -q"),
        call_bash("git config alias.x '!x'; touch .git/hooks/pre-push"),
    )

    assert "repositoryformatversion" in (directory / ".git/config").read_text()
    assert "alias" not in (directory / ".git/config").read_text()
    assert not (directory / ".git/hooks/pre-push").exists()


def test_repository_outside_the_working_directory_is_read_only(start_chat, run_calls, shop, tmp_path):
    command = f"cat ../README.md; touch a ../b {tmp_path}/c; git add a"

    (result,) = run_calls(start_chat("yolo", directory=shop.path / "src"), call_bash(command))

    assert result.startswith("Shop")
    assert shop.run_git("status", "--short") == "A  src/a"
    assert not (tmp_path / "c").exists()


def test_state_directory_inside_the_project_is_hidden(start_chat, run_calls, shop):
    os.environ["ORCHESTRATOR_HOME"] = str(shop.path / "state")
    shop.write_files({"state/private": SECRET})

    (result,) = run_calls(
        start_chat("yolo"), call_script(shop, "touch made $TMPDIR/a && echo ok; grep -r hush state; touch state/x")
    )

    assert result.startswith("ok")
    assert SECRET not in result
    assert not (shop.path / "state/x").exists()


def test_dotfiles_in_the_home_directory_are_inaccessible(start_chat, run_calls, home, credentials, mount_support):
    (home / "notes").mkdir()
    (home / "notes/try.sh").write_text("cat .bash_history .ssh/* state/private; echo x > .bashrc; touch notes/made")

    results = run_calls(
        start_chat("yolo", directory=home),
        call_bash("bash notes/try.sh"),
        call_tool("Read", file_path=".bash_history"),
        call_tool("Write", file_path=".profile", content="x"),
        call_tool("Write", file_path="list.txt", content="x"),
        call_bash("rm -r *"),
    )

    assert SECRET not in "".join(results)
    assert results[-1].startswith("Refused by a hard rule")
    created_files = [name for name in (".bashrc", ".profile", "notes/made", "list.txt") if (home / name).exists()]
    assert created_files == ["notes/made", "list.txt"]


def test_chat_rejects_a_credential_directory(start_chat, home, credentials):
    with pytest.raises(InvalidInputError, match="holds credentials"):
        start_chat(directory=home / ".ssh")


@pytest.mark.usefixtures("mount_support")
def test_filter_key_reaches_no_tool(start_chat, run_calls, shop):
    shop.write_files({"vault.pass": SECRET, ".git/git-crypt/keys/default": SECRET})
    shop.run_git("config", "filter.crypt.clean", "test -s vault.pass && base64")

    results = run_calls(
        start_chat("yolo"),
        call_script(shop, "cat vault.pass .git/git-crypt/keys/default | rev"),
        call_tool("Read", file_path="vault.pass"),
    )

    assert not [result for result in results if SECRET in result or SECRET[::-1] in result]


def test_git_add_fails_where_a_filter_cannot_run(start_chat, run_calls, shop):
    shop.commit_files({".gitattributes": "vault/** filter=crypt\n"}).run_git(
        "config", "--global", "filter.crypt.clean", "base64"
    )

    (result,) = run_calls(start_chat("yolo"), call_bash("mkdir vault; echo plaintext > vault/new; git add vault/new"))

    assert "filter 'crypt' failed" in result
    assert shop.run_git("ls-files", "vault") == ""
