"""Gives commands writable, private copies of the user's dependencies and downloads."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from orchestrator.sandbox.policy import Access, Overlay, SandboxPolicy


def add_private_copies(
    policy: SandboxPolicy, package_directories: Iterable[Path], cache_overlays: Iterable[Overlay]
) -> SandboxPolicy:
    """Return `policy` with overlays, if it has namespaces.

    Args:
        policy: The policy of a workspace's commands.
        package_directories: Each gets an overlay in place and in memory, unless the user lets commands write it.
        cache_overlays: The overlays of the workspace's ToolCache.
    """
    if not policy.uses_namespaces:
        return policy
    overlays = [Overlay(path, path) for path in package_directories if policy.get_access(path) is Access.READ]
    # A denied path is hidden only at its own location, so it would be visible in a copy elsewhere.
    overlays += (
        overlay
        for overlay in cache_overlays
        if not any(path.is_relative_to(overlay.source) for path in policy.denied_paths)
    )
    # File tools read the sources.
    sources = (overlay.source for overlay in overlays if not policy.is_readable(overlay.source))
    return replace(policy, overlays=(*policy.overlays, *overlays), readable_paths=(*policy.readable_paths, *sources))
