"""Runs git for the search program."""

import os
import subprocess


class ScratchGit:
    """Runs git in the project's repositories, and in an empty repository under `scratch_directory`."""

    def __init__(self, scratch_directory: str) -> None:
        self.scratch_directory = scratch_directory
        git_directory = f"{scratch_directory}/git"
        os.makedirs(f"{git_directory}/objects")
        os.mkdir(f"{git_directory}/refs")
        with open(f"{git_directory}/HEAD", "w") as file:
            file.write("ref: refs/heads/main\n")
        self.scratch_options = (f"--git-dir={git_directory}", "--work-tree=.")

    def run_command(self, directory: str, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        command = ["git", "-c", "core.fsmonitor=false", "-c", "core.protectNTFS=false", *arguments]
        return subprocess.run(command, cwd=directory, input=stdin, capture_output=True)

    def list_ignored_paths(self, directory: str) -> frozenset[str]:
        """Return the untracked paths under `directory` that git ignores. Outside a repository, read .gitignore."""
        arguments = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        process = self.run_command(directory, *arguments)
        if process.returncode:
            process = self.run_command(directory, *self.scratch_options, *arguments)
        names = os.fsdecode(process.stdout).split("\0")
        return frozenset(os.path.normpath(os.path.join(directory, name)) for name in names if name)

    def ignores_new_files(self, directory: str) -> bool:
        """Return whether git would ignore any new file in `directory`."""
        return self.run_command(directory, "check-ignore", "-q", "--no-index", "any-new-file").returncode == 0
