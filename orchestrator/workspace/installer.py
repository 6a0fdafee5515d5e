"""What the `setup` command and the package managers that install layers have in common."""

from orchestrator.git.runner import GitRunner
from orchestrator.sandbox.denials import find_denials
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.shell import Shell
from orchestrator.text import truncate_middle

INSTALL_TIMEOUT_SECONDS = 3600
MAX_INSTALL_OUTPUT_CHARACTERS = 3000


def describe_failure(command: str, job: Job, shell: Shell) -> str:
    """Return a message with the outcome and the output of `command`, which has failed in `shell`."""
    outcome = "timed out" if job.timed_out else f"exited with {job.exit_code}"
    output = truncate_middle(job.output.get_text().strip(), MAX_INSTALL_OUTPUT_CHARACTERS)
    causes = [denial.description for denial in find_denials(job, shell) if denial.description not in job.output.footer]
    return "\n".join([f"`{command}` {outcome}:", output, *causes])


def restore_tracked_files(git: GitRunner) -> None:
    """Undo an installer's changes to tracked files. The other files keep their times, so `make` does not rebuild."""
    git.run_query("update-index", "-q", "--refresh")
    git("checkout-index", "--all", "--force", "-u")
