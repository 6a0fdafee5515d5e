"""A snapshot restores files, directories and symbolic links after any sequence of changes."""

import stat

from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.filesystem import remove_path
from orchestrator.workspace.file_snapshot import FileSnapshot

CHANGE_LISTS = st.lists(
    st.tuples(
        st.sampled_from(["a", "b", "a/a", "a/b", "a/a/a"]),
        st.sampled_from(["directory", "file", "link", "append", "delete"]),
    )
)


def apply_change(path, kind):
    if not path.parent.is_dir() or path.parent.resolve() != path.parent:
        return
    if kind == "append" and path.is_file(follow_symlinks=False):
        path.write_bytes(path.read_bytes() + b"!")
        return
    remove_path(path)
    match kind:
        case "directory":
            path.mkdir()
        case "link":
            path.symlink_to("..")
        case "file" | "append":
            path.touch()


def read_tree(root):
    """Return the mode and the content of each path below `root`."""
    tree = {}
    for parent, directories, files in root.walk():
        for path in (parent / name for name in directories + files):
            mode = path.lstat().st_mode
            tree[path] = (mode, path.read_bytes() if stat.S_ISREG(mode) else None)
    return tree


@settings(max_examples=60)
@given(CHANGE_LISTS, CHANGE_LISTS)
def test_restore_undoes_any_changes(tmp_path, initial_changes, later_changes):
    root = tmp_path / "files"
    remove_path(root)
    root.mkdir()
    for name, kind in initial_changes:
        apply_change(root / name, kind)
    expected_tree = read_tree(root)
    snapshot = FileSnapshot(tmp_path / "snapshot")
    snapshot.capture_files([root])
    for name, kind in later_changes:
        apply_change(root / name, kind)

    assert snapshot.restore_files()
    assert read_tree(root) == expected_tree


def test_corrupt_snapshot_is_logged(tmp_path, caplog):
    caplog.set_level("INFO")
    (tmp_path / "snapshot.json").write_text("[")

    assert not FileSnapshot(tmp_path / "snapshot").restore_files()
    assert [record.name for record in caplog.records] == ["orchestrator.workspace.file_snapshot"]
