"""The `/undo` command."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePath

from orchestrator.chat.assistant import ChatSession
from orchestrator.chat.undo.checkpoints import Checkpoint
from orchestrator.chat.undo.restoration import RestorationReport
from orchestrator.errors import InvalidInputError
from orchestrator.text import format_list, truncate_line, truncate_middle

_MAX_LISTED_NAMES = 10
_MAX_NOTICE_CHARACTERS = 4000
_SHORT_ID_LENGTH = 12


def undo_message(session: ChatSession, argument: str) -> None:
    """Revert the last message's changes, and remove it from the conversation unless `argument` is `files`."""
    if argument.lower() not in ("", "files"):
        raise InvalidInputError(f"/undo takes `files` or no argument, not '{truncate_line(argument)}'.")
    keeps_conversation = bool(argument)
    checkpoint = _select_checkpoint(session, requires_changes=keeps_conversation)
    if checkpoint.changes:
        session.stop_commands()
    report = session.checkpoints.restore_files(checkpoint)
    summary = _format_changes(report)
    warnings = _list_warnings(checkpoint, report)
    message = truncate_line(checkpoint.message, 60)
    if keeps_conversation or report.failure_reasons:
        details = truncate_middle(" ".join([*summary, *warnings]), _MAX_NOTICE_CHARACTERS)
        session.add_notice(f'The user reverted the file changes made for "{message}". {details}')
        heading = f'Reverted the files of "{message}". The conversation is kept.'
    else:
        checkpoint.path.unlink()
        session.rewind_conversation(checkpoint.line_count)
        heading = f'Undid "{message}", and removed it from the conversation.'
    session.renderer.print_note("\n".join([heading, *(summary or ["No file was reverted."])]), style="")
    if report.backup_directory.exists():
        session.renderer.print_note(f"The replaced files are in {report.backup_directory}")
    for warning in warnings:
        session.renderer.print_note(warning, "yellow")
    if report.failure_reasons:
        reasons = (f"{name} ({reason})" for name, reason in report.failure_reasons.items())
        raise InvalidInputError(f"Cannot restore {format_list(reasons, _MAX_LISTED_NAMES)}. Fix that, and /undo again.")


def _select_checkpoint(session: ChatSession, *, requires_changes: bool) -> Checkpoint:
    for checkpoint in session.checkpoints.list_checkpoints():
        if checkpoint.has_changes or not requires_changes:
            return checkpoint
    if not session.journal.line_count:
        raise InvalidInputError("There is nothing to undo in this conversation. --continue opens the last one.")
    raise InvalidInputError("There is nothing to undo: no earlier checkpoint is stored.")


def _format_changes(report: RestorationReport) -> list[str]:
    names_by_label = {"Restored": report.restored_names, "Removed": report.removed_names}
    return [
        f"{label}: {format_list(sorted(names), _MAX_LISTED_NAMES)}" for label, names in names_by_label.items() if names
    ]


def _list_warnings(checkpoint: Checkpoint, report: RestorationReport) -> list[str]:
    warnings = []
    if report.user_edited_names:
        names = format_list(sorted(report.user_edited_names), _MAX_LISTED_NAMES)
        warnings.append(f"These may have had your own edits, which are kept in that directory: {names}")
    outcomes = {name: outcome for name, outcome in report.unstored_outcomes.items() if name not in report.skip_reasons}
    if reasons := _group_by_directory(outcomes) | report.skip_reasons:
        descriptions = (f"{name} ({reason})" for name, reason in sorted(reasons.items()))
        warnings.append(f"Not reverted: {', '.join(descriptions)}")
    if set(report.unstored_outcomes.values()) - {"created"} and report.backup_directory.exists():
        warnings.append("Content that the message moved from those files may be among the replaced files.")
    if checkpoint.scan_error:
        warnings.append(f"Commands may have changed other files in this directory: {checkpoint.scan_error}.")
    if checkpoint.ref_changes:
        refs = (f"{name} ({_describe_target(target)})" for name, target in sorted(checkpoint.ref_changes.items()))
        warnings.append(f"Commits, refs and the index are not reverted. The message changed {', '.join(refs)}.")
    return warnings


def _describe_target(target: str) -> str:
    if not target:
        return "created"
    return f"was at {target if target.startswith('refs/') else target[:_SHORT_ID_LENGTH]}"


def _group_by_directory(outcomes: Mapping[str, str]) -> dict[str, str]:
    """Return the reasons for `outcomes`. Those of a top-level directory that has many are merged into one."""
    names_by_directory = defaultdict[str, list[str]](list)
    for name in outcomes:
        names_by_directory[PurePath(name).parts[0]].append(name)
    reasons: dict[str, str] = {}
    for names in names_by_directory.values():
        if len(names) <= _MAX_LISTED_NAMES:
            reasons |= {name: f"ignored by git, {outcomes[name]}" for name in names}
        else:
            counts = sorted(Counter(outcomes[name] for name in names).items())
            totals = ", ".join(f"{count:,} {outcome}" for outcome, count in counts)
            reasons[f"{os.path.commonpath(names)}/"] = f"ignored by git, {totals}"
    return reasons
