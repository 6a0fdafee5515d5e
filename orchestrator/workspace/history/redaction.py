"""Finds the secrets among a history's objects, and builds the objects that `git replace` shows in their place.

The trees that list a secret blob are replaced, and not the blob. Otherwise a checked-out file would not have the id in
the index, so git would see a change, and bisect would stop.
"""

import re
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from orchestrator.git.objects import WITHHELD_CONTENT, ObjectHeader, join_lines, list_headers, read_objects, write_pack
from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import list_entries
from orchestrator.records.base import Record
from orchestrator.workspace.history.credentials import has_credential, list_credentials, redact_credentials


class SecretObjects(Record):
    """The ids of a history's objects that have a secret."""

    withheld_blobs: frozenset[str] = frozenset()
    """They are secret as a whole, because of their paths."""
    credential_objects: frozenset[str] = frozenset()
    """The other blobs, and the commits, that contain a credential."""
    parent_trees: frozenset[str] = frozenset()
    """The trees that list one of those blobs."""

    @property
    def omitted_ids(self) -> frozenset[str]:
        return self.withheld_blobs | self.credential_objects


def find_secret_objects(
    git: GitRunner, path_by_id: Mapping[str, str], withheld_paths: Collection[str], known: SecretObjects
) -> SecretObjects:
    """Scan the objects in `path_by_id`, and return `known` with the secret ones added."""
    # In the order of their paths, git's cache has the delta base of most objects. Many files share the empty blob.
    headers = [item for item in list_headers(git, sorted(path_by_id, key=path_by_id.__getitem__)) if item.size_bytes]
    trees = [header for header in headers if header.kind == "tree"]
    others = [header for header in headers if header.kind != "tree"]
    withheld_blobs = {header.object_id for header in others if path_by_id[header.object_id] in withheld_paths}
    objects = read_objects(git, (header for header in others if header.object_id not in withheld_blobs))
    credential_objects = {header.object_id for header, content in objects if has_credential(content)}
    binary_ids = set(map(bytes.fromhex, withheld_blobs | credential_objects | known.omitted_ids))
    parent_trees = {
        header.object_id
        for header, content in read_objects(git, trees if binary_ids else ())
        if not binary_ids.isdisjoint(_compile_entry_pattern(header).findall(content))
    }
    return SecretObjects(
        withheld_blobs=known.withheld_blobs | withheld_blobs,
        credential_objects=known.credential_objects | credential_objects,
        parent_trees=known.parent_trees | parent_trees,
    )


def pack_replacements(git: GitRunner, commit: str, secrets: SecretObjects, directory: Path) -> dict[str, str]:
    """Write a pack into `directory` with what replaces `secrets`. Return the new id of each changed tree and commit.

    A secret that `commit` still has is kept: commands can read it anyway, and blame and bisect depend on it.
    """
    if not secrets.omitted_ids:
        return {}
    present_ids = {commit, *(entry.object_id for entry in list_entries(git, commit).values())}
    headers = list_headers(git, sorted(secrets.credential_objects))
    present_objects = read_objects(git, (header for header in headers if header.object_id in present_ids))
    kept_credentials = {secret for _, content in present_objects for secret in list_credentials(content)}

    def redact_objects(kind: str) -> dict[str, str]:
        objects = read_objects(git, (header for header in headers if header.kind == kind))
        versions = ((header, content, redact_credentials(content, kept_credentials)) for header, content in objects)
        return _write_objects(git, kind, ((header.object_id, new) for header, old, new in versions if new != old))

    placeholder = git("hash-object", "-w", "--stdin", stdin=WITHHELD_CONTENT)
    new_blobs = redact_objects("blob") | dict.fromkeys(secrets.withheld_blobs - present_ids, placeholder)
    replacements = redact_objects("commit") | _rewrite_trees(git, secrets.parent_trees, new_blobs)
    unchanged_ids = secrets.credential_objects - new_blobs.keys() - replacements.keys()
    write_pack(git, {*unchanged_ids, *new_blobs.values(), *replacements.values()}, directory)
    return replacements


def _rewrite_trees(git: GitRunner, tree_ids: Collection[str], new_blobs: Mapping[str, str]) -> dict[str, str]:
    """Write each of `tree_ids` that lists a key of `new_blobs` with the value instead. Return the new ids."""
    binary_ids = {bytes.fromhex(old_id): bytes.fromhex(new_id) for old_id, new_id in new_blobs.items()}

    def replace_entry(match: re.Match[bytes]) -> bytes:
        return b"\0" + binary_ids.get(match[1], match[1])

    trees = (
        (header.object_id, _compile_entry_pattern(header).sub(replace_entry, content))
        for header, content in read_objects(git, list_headers(git, tree_ids if new_blobs else ()))
        if not binary_ids.keys().isdisjoint(_compile_entry_pattern(header).findall(content))
    )
    return _write_objects(git, "tree", trees)


def _compile_entry_pattern(tree: ObjectHeader) -> re.Pattern[bytes]:
    """Return a pattern whose group is the binary id of each entry of `tree`."""
    return re.compile(rb"(?s)\x00(.{%d})" % (len(tree.object_id) // 2))


def _write_objects(git: GitRunner, kind: str, contents: Iterable[tuple[str, bytes]]) -> dict[str, str]:
    """Write `contents`, each of which follows the id of its original. Return the new ids by the original ones."""
    with tempfile.TemporaryDirectory(dir=git.directory) as directory:
        paths = {}
        for object_id, content in contents:
            paths[object_id] = Path(directory, object_id)
            paths[object_id].write_bytes(content)
        options = ("-w", "--literally", "--no-filters", "-t", kind, "--stdin-paths")
        new_ids = git("hash-object", *options, stdin=join_lines(map(str, paths.values()))).split()
    return dict(zip(paths, new_ids, strict=True))
