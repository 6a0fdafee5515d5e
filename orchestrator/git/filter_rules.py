"""Finds the changes that cannot be committed correctly because of a git filter."""

from collections.abc import Iterator

from orchestrator.git.filters import (
    LFS_FILTER,
    get_filter_names,
    is_attributes_file,
    is_lfs_pointer,
    mentions_filter,
    select_filter_rules,
    starts_with_lfs_pointer,
)
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import TreeEntry, list_changes, list_entries, open_temporary_index
from orchestrator.text import format_list


def find_filter_violations(mirror: Mirror, old_commit: str, new_commit: str) -> list[str]:
    """Return one sentence for each kind of change from `old_commit` to `new_commit` that must be rejected."""
    mirror.ensure_commit(old_commit)
    mirror.ensure_commit(new_commit)
    filters = mirror.origin.filters
    if not (filters.program_paths or filters.local_rules or mentions_filter(mirror.git, old_commit, new_commit)):
        return []
    return list(_describe_violations(mirror, old_commit, new_commit))


def get_unconfigured_filters(mirror: Mirror) -> dict[str, str]:
    """Return the filter of each file that the run has only in its stored form."""
    mirror.ensure_commit(mirror.baseline)
    if not (mirror.origin.filters.local_rules or mentions_filter(mirror.git, mirror.baseline)):
        return {}
    filter_by_path = get_commit_filters(mirror.git, mirror.baseline, set(list_entries(mirror.git, mirror.baseline)))
    return {path: name for path, name in filter_by_path.items() if name not in mirror.origin.filters.names}


def describe_unconfigured_filters(mirror: Mirror) -> str:
    """Return a sentence about the files that the run has only in their stored form, or "" if there are none."""
    unconfigured = get_unconfigured_filters(mirror)
    if not unconfigured:
        return ""
    cause = "`repo` is a URL" if mirror.origin.is_url else "it is not configured in the repository"
    return (
        f"The git filter {format_list(sorted(set(unconfigured.values())))} cannot run, because {cause}. So "
        f"{format_list(sorted(unconfigured))} arrived as git stores them, and a change to them is rejected."
    )


def _describe_violations(mirror: Mirror, old_commit: str, new_commit: str) -> Iterator[str]:
    git = mirror.git
    filters = mirror.origin.filters
    changes = list_changes(git, old_commit, new_commit)
    if program_paths := [change.path for change in changes if change.path in filters.program_paths]:
        yield f"it changes {format_list(program_paths)}, which a git filter of the user's runs or reads"

    attribute_changes = [change for change in changes if is_attributes_file(change.path)]
    paths = {change.path for change in changes}
    if attribute_changes:  # A macro can assign a filter in a line that does not name it.
        paths |= list_entries(git, new_commit).keys()
    filter_by_path = get_commit_filters(git, old_commit, paths)
    if attribute_changes:
        edits_rule = any(_read_rules(git, change.old) != _read_rules(git, change.new) for change in attribute_changes)
        if edits_rule or filter_by_path != get_commit_filters(git, new_commit, paths):
            files = format_list(change.path for change in attribute_changes)
            yield f"it changes a `filter` rule in {files}, which only the user may do"

    has_custom_filter = any(name != LFS_FILTER for name in filters.names)
    if has_custom_filter and (copies := _find_unfiltered_copies(git, old_commit, new_commit)):
        yield f"it moves or copies {format_list(copies)}, where its git filter would no longer apply"

    unconfigured_files = []
    pointer_paths = []
    for change in changes:
        name = filter_by_path.get(change.path)
        if name is None or change.new is None or not change.new.is_regular_file:
            continue
        if name not in filters.names:
            unconfigured_files.append(f"{change.path} (filter={name})")
        elif name == LFS_FILTER and _is_lfs_pointer_edit(git, change.old, change.new):
            pointer_paths.append(change.path)
    if unconfigured_files:
        yield f"it changes {format_list(unconfigured_files)}, and that git filter is not configured for this run"
    if pointer_paths:
        yield f"it changes {format_list(pointer_paths)}, whose Git LFS content is not part of this run"


def get_commit_filters(git: GitRunner, commit: str, paths: set[str]) -> dict[str, str]:
    """Return the filter that the attributes of `commit` assign to each of `paths`, if any."""
    with open_temporary_index(git, commit) as index:
        return get_filter_names(index, paths, "--cached")


def _read_rules(git: GitRunner, entry: TreeEntry | None) -> list[bytes]:
    if entry is None or not entry.is_regular_file:
        return []
    return select_filter_rules(git.read_blob(entry.object_id))


def _is_lfs_pointer_edit(git: GitRunner, old: TreeEntry | None, new: TreeEntry) -> bool:
    """Return whether `new` replaces a Git LFS pointer, or adds to a copy of one."""
    if old and old.object_id == new.object_id:
        return False
    if old and old.is_regular_file and is_lfs_pointer(git.read_blob(old.object_id)):
        return True
    content = git.read_blob(new.object_id)
    return starts_with_lfs_pointer(content) and not is_lfs_pointer(content)


def _find_unfiltered_copies(git: GitRunner, old_commit: str, new_commit: str) -> list[str]:
    """Return each file that was moved or copied from a path with a filter, other than LFS, to one without it."""
    options = ("--find-copies-harder", "--diff-filter=RC", "--raw")
    fields = git.list_paths("diff-tree", "-r", *options, old_commit, new_commit)
    empty_blob = git("hash-object", "--stdin")
    rows = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
    source_by_target = {target: source for header, source, target in rows if empty_blob not in header}
    filter_by_path = get_commit_filters(git, old_commit, {*source_by_target, *source_by_target.values()})
    return [
        f"{source} to {target}"
        for target, source in source_by_target.items()
        if filter_by_path.get(source) not in (None, LFS_FILTER, filter_by_path.get(target))
    ]
