"""On random trees, with a fault at each write: the working tree is as it was, or fully updated."""

import itertools
import random
from contextlib import suppress

import pytest

from orchestrator.delivery.apply import ApplyConflictError, apply_result
from orchestrator.delivery.transaction import recover_transactions
from orchestrator.filesystem import remove_path
from orchestrator.workspace.user_repository import UserRepository
from tests.harness.faults import SimulatedKill, inject_fault
from tests.harness.workspaces import WorkspaceHarness

NAMES = ("a", "b c", "é\n")
PATHS = [*NAMES, *("/".join(parts) for depth in (2, 3) for parts in itertools.product(NAMES, repeat=depth))]
LINK = "link"
FILE = 0o644
EXECUTABLE = 0o755
CHANGE_KINDS = ("add", "replace", "to file", "to directory", "delete", "rename", "edit", "edit", "mode")


def generate_entry(generator):
    """Return a kind, and a link's target or a file's three parts. The run edits the first part, the user the last."""
    if generator.random() < 0.2:
        return LINK, generator.choice(("a", "missing", ".."))
    return generator.choice((FILE, FILE, EXECUTABLE)), ("first", f"body {generator.random()}", "last")


def set_entry(tree, path, entry):
    """Set `entry` at `path`, and remove the entries above and below that path."""
    for existing_path in list(tree):
        if existing_path.startswith(f"{path}/") or path.startswith(f"{existing_path}/"):
            del tree[existing_path]
    tree[path] = entry


def change_tree(generator, base):
    """Return `base` after some additions, type changes, deletions, renames, edits and mode changes."""
    tree = dict(base)
    for _ in range(generator.randint(2, 5)):
        path = generator.choice(sorted(tree) or PATHS)
        kind, content = tree.get(path, (LINK, "a"))
        match generator.choice(CHANGE_KINDS):
            case "add":
                set_entry(tree, generator.choice(PATHS), generate_entry(generator))
            case "replace":
                set_entry(tree, path, generate_entry(generator))
            case "to file":
                set_entry(tree, path.partition("/")[0], generate_entry(generator))
            case "to directory":
                set_entry(tree, f"{path}/a", generate_entry(generator))
            case "delete":
                tree.pop(path, None)
            case "rename":
                tree.pop(path, None)
                set_entry(tree, generator.choice(PATHS), (kind, content))
            case "edit" if kind != LINK:
                tree[path] = (kind, ("by the run", *content[1:]))
            case "mode" if kind != LINK:
                tree[path] = (FILE + EXECUTABLE - kind, content)
    return tree


def add_user_edits(generator, base, result):
    """Return the user's tree, and the tree after applying `result`, which is None if the two conflict."""
    user_tree = dict(base)
    expected_tree = dict(result)
    has_conflict = False
    for path, (kind, content) in base.items():
        new_kind, new_content = result.get(path, (LINK, None))
        is_mergeable = kind != LINK and new_kind != LINK and new_content[1] == content[1]
        if kind != LINK and generator.random() < (0.7 if is_mergeable else 0.07):
            user_tree[path] = (kind, (*content[:2], "by the user"))
            has_conflict |= not is_mergeable
            expected_tree[path] = (new_kind, (*new_content[:2], "by the user")) if is_mergeable else None
    for directory in sorted({path.rpartition("/")[0] for path in base} - {""}):
        if generator.random() < 0.25:
            ignored_file = {f"{directory}/ignored": (FILE, ("ignored", "", ""))}
            user_tree |= ignored_file
            expected_tree |= ignored_file
            has_conflict |= any(f"{directory}/".startswith(f"{path}/") for path in result)
    return user_tree, None if has_conflict else expected_tree


def write_tree(directory, tree):
    for entry in directory.iterdir():
        if entry.name != ".git":
            remove_path(entry)
    for path, (kind, content) in tree.items():
        file = directory / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if kind == LINK:
            file.symlink_to(content)
        else:
            file.write_text("\n\n\n".join(content) + "\n")
            file.chmod(kind)


def read_tree(directory):
    """Return the files as `write_tree` takes them. An empty directory is listed too."""
    tree = {}
    for parent, subdirectories, names in directory.walk():
        subdirectories[:] = [name for name in subdirectories if name != ".git"]
        if not subdirectories and not names and parent != directory:
            tree[str(parent.relative_to(directory))] = "empty directory"
        for file in (parent / name for name in names):
            if file.is_symlink():
                entry = (LINK, str(file.readlink()))
            else:
                entry = (file.stat().st_mode & 0o777, tuple(file.read_text()[:-1].split("\n\n\n")))
            tree[str(file.relative_to(directory))] = entry
    return tree


@pytest.fixture
def apply_case(request, project):
    """Return a function that applies a random run, the user's tree, and the expected tree or None.

    Its parameter is the seed.
    """
    generator = random.Random(request.param)
    base = {}
    for path in generator.sample(PATHS, 7):
        set_entry(base, path, generate_entry(generator))
    result = change_tree(generator, base)
    user_tree, expected_tree = add_user_edits(generator, base, result)
    write_tree(project.path, base)
    (project.path / ".git/info/exclude").write_text("ignored\n")
    harness = WorkspaceHarness(project.commit_files())
    with harness.acquire_workspace("agent") as workspace:
        workspace.reset_to_commit(harness.base)
        write_tree(workspace.repository_root, result)
        workspace.stage_changes(lambda path: True)
        commit = harness.mirror.create_commit(workspace.write_tree(), harness.base, "Change\n").commit
    write_tree(project.path, user_tree)
    repository = UserRepository.open_or_create(project.path)
    return lambda: apply_result(repository, harness.mirror, commit), user_tree, expected_tree


@pytest.mark.parametrize(("apply_case", "is_fatal"), [(1, False), (2, True), (4, True)], indirect=["apply_case"])
def test_apply_is_atomic_under_a_fault_at_each_write(apply_case, project, home, caplog, is_fatal):
    apply_changes, user_tree, expected_tree = apply_case
    index = (project.path / ".git/index").read_bytes()
    directories = (project.path, home)

    for write_index in itertools.count():
        error = None
        caplog.clear()
        with inject_fault(write_index, directories, is_fatal=is_fatal) as fault:
            try:
                apply_changes()
            except (OSError, SimulatedKill, ApplyConflictError) as caught_error:
                error = caught_error
        is_partial = read_tree(project.path) not in (user_tree, expected_tree)
        assert is_fatal or not is_partial
        if is_fatal:
            recover_with_kills(directories)
        recover_transactions()

        tree = read_tree(project.path)
        assert tree == (user_tree if error else expected_tree) or (is_fatal and tree == expected_tree)
        assert not is_partial or (tree == user_tree and "rolled back" in caplog.text)
        assert (project.path / ".git/index").read_bytes() == index
        assert not list((project.path / ".git").glob("orchestrator-apply-*"))
        if not fault.has_fired:
            assert isinstance(error, ApplyConflictError) if expected_tree is None else error is None
            return
        if tree != user_tree:
            write_tree(project.path, user_tree)


def recover_with_kills(directories):
    """Run the recovery repeatedly, and kill it one write later each time, until it completes."""
    for write_index in itertools.count():
        with inject_fault(write_index, directories, is_fatal=True) as fault, suppress(SimulatedKill):
            recover_transactions()
        if not fault.has_fired:
            return
