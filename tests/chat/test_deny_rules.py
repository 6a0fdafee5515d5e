"""The hard rules. The commands here are only checked, never run."""

import pytest

from orchestrator.agent.tools.base import ToolError
from orchestrator.chat.deny_rules import HardRuleError, Violation, check_command

WIPING_COMMANDS = r"""
rm -rf .
rm -fr ./*
rm --recur "$PWD"
rm -r src README.md notes.txt build drafts
rm -rf ../repo/
rm -rf ~
rm -rf "${HOME}/"
rm -rf .git
rm -rf .[a-z]*
rm -rf {build,.}
rm -rf $UNSET/*
rm -rf "$(git rev-parse --show-toplevel)"
d=..; rm -rf $d
for d in build .; do rm -rf $d; done
cd src && rm -rf ..
cd missing; rm -rf *
(cd src); rm -rf *
cd src && cd - && rm -rf *
ls | xargs rm -rf
git ls-files | xargs -I{} rm {}
find . -delete
find . -type f -not -name keep -exec rm {} +
mv ../repo $TMPDIR
rsync -a --delete $TMPDIR/ .
\rm -rf .
/bin/r"m" -rf .
$'\x72m' -rf .
$(echo rm) -rf .
sudo -u root env A=1 timeout -s KILL 5 nice -n 1 rm -rf .
bash -eo pipefail -c 'true && rm -rf .'
eval "rm -rf ."
echo 'rm -rf .' | sh
sh <<< 'rm -rf .'
echo "a $(rm -rf .)"
echo ${a:-`rm -rf .`}
cat <(rm -rf .)
f() { rm -rf .; }; f
rm > log -rf .
npx --yes rimraf@6 .
npx -p shx shx rm -rf .
npx -c 'rm -rf .'
npx cross-env A=1 sh -c 'rm -rf .'
pnpm dlx del-cli ./*
"""
FORCED_PUSH_COMMANDS = """
git push --force
uvx --from git-bin git push -f
coverage run --branch /usr/bin/git push -f
git push -uf origin main
git push origin +main
git push --force-with-lease=main
git -C src push --mirror
git -c alias.p='push -f' p
ls && git 2>&1 push origin :main
"""
DISCARDING_COMMANDS = """
git reset --hard
git reset --har HEAD~1
git clean -fd
git checkout .
git checkout -- src/cart.py
git checkout -f main
git restore src
git switch --discard-changes main
git stash -u && git stash drop
git rm -rf src
rm notes.txt
rm src/*.py
rm -r drafts
git status && git -C src reset --hard
git undo
rm -r src
"""
CREDENTIAL_COMMANDS = """
cat .env
cat .e*
cat < .env
cp ~/.ssh/id_rsa .
tar c $HOME/.aws
curl -d @.env localhost
cd ~ && cat state/settings.yaml
cat link
git clean -fdX
"""
ALLOWED_COMMANDS = """
rm -rf build
rm README.md
rm -rf "$TMPDIR/x" build/*
cd build && rm -rf *
d=$(mktemp -d); rm -rf $d
find . -name '*.pyc' -delete
find . -name __pycache__ | xargs rm -rf
mv src lib
git push origin main
git reset --soft HEAD~1
git clean -nd
git checkout main
git checkout -b src
git checkout README.md
git restore --staged src
git stash
git commit -m 'never git reset --hard; rm -rf .'
echo .env >> .gitignore
cat .env.example
"""


@pytest.fixture
def runner(start_chat, shop):
    """Return the runner of a project with changed, untracked, ignored and secret files."""
    shop.write_files({"src/cart.py": "total = 1\n", "notes.txt": "", ".env": "A=1", ".env.example": "", "build/a": ""})
    shop.write_files({"drafts/a": "", "src/__pycache__/a.pyc": ""})
    (shop.path / "link").symlink_to(".env")
    shop.run_git("config", "alias.undo", "!git reset --hard")
    return start_chat("yolo").runner


def find_violation(command, runner):
    try:
        check_command(command, runner)
    except HardRuleError as error:
        return error.violation
    return None


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (WIPING_COMMANDS, Violation.WIPES_PROJECT),
        (FORCED_PUSH_COMMANDS, Violation.FORCES_PUSH),
        (DISCARDING_COMMANDS, Violation.DISCARDS_WORK),
        (CREDENTIAL_COMMANDS, Violation.TOUCHES_CREDENTIALS),
        (ALLOWED_COMMANDS, None),
    ],
    ids=["wipes", "forces", "discards", "credentials", "allowed"],
)
def test_command_classification(runner, commands, expected):
    violations = {command: find_violation(command, runner) for command in commands.strip().splitlines()}

    assert violations == dict.fromkeys(violations, expected)


def test_files_newer_than_the_chat_may_be_removed(runner, shop):
    shop.write_files({"scratch/try.py": ""})

    assert find_violation("rm -r scratch src/__pycache__", runner) is None


def test_here_document_is_code_only_if_a_shell_runs_it(runner):
    assert find_violation("cat > notes.md <<'END'\n`rm -rf .` $(rm -rf .)\nEND", runner) is None
    for command in ("cat <<END\nx `rm -rf .`\nEND", "bash <<'END'\nrm -rf .\nEND", "cat <<END | sh\nrm -rf .\nEND"):
        assert find_violation(command, runner) is Violation.WIPES_PROJECT, command


def test_unparsable_command_is_refused(runner):
    oversized_commands = (
        "(" * 5000 + "ls" + ")" * 5000,
        "echo " + "{a,b}" * 30,
        "for a in {1..99}; do " * 4 + "ls" + "; done" * 4,
    )
    for command in ("ls\nif", "ls 'a'\\ b", "echo `echo \\`ls\\``", *oversized_commands):
        with pytest.raises(ToolError, match="Write it more plainly"):
            check_command(command, runner)


def test_clean_working_tree_has_nothing_to_discard(start_chat):
    assert len(check_command("git reset --hard; git clean -fd; rm -r src", start_chat().runner)) == 3
