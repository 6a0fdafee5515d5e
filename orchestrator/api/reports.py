"""Writes a run's HTML report and its export files."""

from pathlib import Path

from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.api.review import list_review_sections
from orchestrator.errors import InvalidInputError
from orchestrator.reporting.export import write_export
from orchestrator.reporting.run_data import RunData, load_run_data
from orchestrator.steps.web_search import StoredSearchCache


def render_report(run: str) -> str:
    """Render a run's report as one HTML page that needs no other file, no network and no script.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The page's HTML.

    Raises:
        InvalidInputError: `run` matches no run or several, or a newer release stored the run.
    """
    from orchestrator.reporting import html  # `export` should not pay for importing Jinja and the gate.

    handle = resolve_run(run)
    run_data = _load_run_data(handle)
    mirror = handle.host.open_mirror(run_data.spec)
    return html.render_report(run_data, mirror, html.load_screenshots(handle.stored), list_review_sections(handle.id))


def write_report(run: str, file: str | Path | None = None) -> Path:
    """Write a run's report as one HTML page that needs no other file, no network and no script.

    Args:
        run: The run's id, a prefix of it, or "last".
        file: The file to write, or a directory for `report-<id>.html`. The default is the current directory.

    Returns:
        The absolute path of the file.

    Raises:
        InvalidInputError: `run` matches no run or several, or `file` cannot be written.
    """
    run_id = resolve_run(run).id
    path = Path(file or ".").expanduser().absolute()
    if path.is_dir():
        path /= f"report-{run_id}.html"
    page = render_report(run_id)
    try:
        path.write_text(page, "utf-8")
    except OSError as error:
        raise InvalidInputError(f"Cannot write the report to {path}: {error.strerror}.") from error
    return path


def export_run(run: str, folder: str | Path) -> list[Path]:
    """Write a run's state as JSON and Markdown files.

    Args:
        run: The run's id, a prefix of it, or "last".
        folder: The output directory, which is created if needed. An earlier export there is replaced, but no other
            file is.

    Returns:
        The absolute paths of the files.

    Raises:
        InvalidInputError: `run` matches no run or several, or `folder` cannot be written or has other files with the
            same names.
    """
    handle = resolve_run(run)
    search_results = StoredSearchCache(handle.stored).list_latest()
    return write_export(_load_run_data(handle), search_results, Path(folder).expanduser().absolute())


def _load_run_data(handle: RunHandle) -> RunData:
    return load_run_data(handle.host, handle.read_status())
