"""Loads AGENTS.md, CLAUDE.md and rules, with the files that they import."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from orchestrator.front_matter import decode_text
from orchestrator.project.config import Instruction
from orchestrator.project.files import ProjectFiles
from orchestrator.project.markdown import expand_path_patterns, limit_text, read_markdown

MAX_IMPORT_DEPTH = 5
MAX_UNCONDITIONAL_CHARACTERS = 200_000
MAX_TOTAL_CHARACTERS = 5_000_000
_IMPORT = re.compile(r"(?<![^\s(*])@((?:\\ |[^\s`])+)")
_TRAILING_PUNCTUATION = ".,;:!?)*'\""


def load_instructions(files: ProjectFiles) -> list[Instruction]:
    """Return the instructions from the most general to the most specific, within the size limits."""
    loader = _InstructionLoader(files)
    if user_directory := files.user_directory:
        loader.add_file(files.find_entry(user_directory, "claude.md"), files.root)
        loader.add_rules(files.find_entry(user_directory, "rules"), files.root)
    for path in files.parent_files:
        loader.add_file(path, files.root)
    for directory in files.directories:
        has_own_config = directory / ".claude" != files.user_directory
        for name in ("agents.md", "claude.md"):
            loader.add_file(files.find_entry(directory, name), directory)
        if has_own_config:
            loader.add_file(files.find_entry(directory, ".claude/claude.md"), directory)
            loader.add_rules(files.find_entry(directory, ".claude/rules"), directory)
        loader.add_file(files.find_entry(directory, "claude.local.md"), directory)
    return loader.instructions


class _InstructionLoader:
    def __init__(self, files: ProjectFiles) -> None:
        self.instructions: list[Instruction] = []
        self._files = files
        self._unconditional_texts = set[str]()
        self._unconditional_characters = 0
        self._total_characters = 0

    def add_file(self, path: Path | None, directory: Path) -> None:
        """Add the instruction file at `path`, which applies to `directory`."""
        if path and (content := self._files.read_file(path)):
            self._add_text(path, decode_text(content), self._create_scope(directory), set())

    def add_rules(self, rules_directory: Path | None, directory: Path) -> None:
        """Add each Markdown file under `rules_directory`. Its `paths` are relative to `directory`."""
        for path in self._files.walk_files(rules_directory):
            if path.suffix.lower() == ".md" and (file := read_markdown(self._files, path)):
                scope = self._create_scope(directory, expand_path_patterns(self._files, path, file))
                self._add_text(path, file.body, scope, set())

    def _create_scope(self, directory: Path, patterns: tuple[str, ...] = ()) -> Instruction:
        return Instruction(title="", text="", directory=self._files.get_relative_path(directory), patterns=patterns)

    def _add_text(self, path: Path, text: str, scope: Instruction, visited_paths: set[Path], depth: int = 0) -> None:
        """Add `text`, the content of `path`, followed by its imports. All apply where `scope` does."""
        resolved_path = Path(os.path.realpath(path))
        visited_paths.add(resolved_path)
        text = limit_text(self._files, path, text.strip())
        references: list[str] = []
        if path.suffix.lower() in (".md", ".mdx", ".txt", "") and ("@" in text or "<!--" in text):
            text, references = _parse_markdown_body(text)
        imported_paths = [target for name in references if (target := _find_import(name, resolved_path.parent))]
        is_only_imports = imported_paths and len(text.split()) == len(imported_paths)
        if text and not is_only_imports:
            self._add_instruction(path, text, scope)
        for target in imported_paths:
            if Path(os.path.realpath(target)) in visited_paths:
                continue
            if depth == MAX_IMPORT_DEPTH:
                self._files.warn(target, f"skipped: imports are nested more than {MAX_IMPORT_DEPTH} deep")
            elif content := self._files.read_file(target, importer=resolved_path):
                if b"\0" in decode_text(content).encode():
                    self._files.warn(target, "skipped: it is a binary file")
                else:
                    self._add_text(target, decode_text(content), scope, visited_paths, depth + 1)

    def _add_instruction(self, path: Path, text: str, scope: Instruction) -> None:
        if text in self._unconditional_texts:
            return
        if self._total_characters + len(text) > MAX_TOTAL_CHARACTERS:
            self._files.warn(path, f"skipped: all instructions exceed the limit of {MAX_TOTAL_CHARACTERS:,} characters")
            return
        if scope.is_unconditional:
            if self._unconditional_characters + len(text) > MAX_UNCONDITIONAL_CHARACTERS:
                limit = f"the limit of {MAX_UNCONDITIONAL_CHARACTERS:,} characters"
                self._files.warn(path, f"skipped: the instructions for the whole project exceed {limit}")
                return
            self._unconditional_texts.add(text)
            self._unconditional_characters += len(text)
        self._total_characters += len(text)
        self.instructions.append(scope.model_copy(update={"title": self._files.format_path(path), "text": text}))


def _parse_markdown_body(text: str) -> tuple[str, list[str]]:
    """Return `text` without its block-level HTML comments, and the words after each `@` outside of code."""
    from markdown_it import MarkdownIt  # It is slow to import, and many files have no import and no comment.

    lines = text.split("\n")
    references: list[str] = []
    for token in MarkdownIt().parse(text):
        if token.type == "html_block" and token.map and token.content.lstrip().startswith("<!--"):
            start, end = token.map
            remainder = re.sub(r"(?s)<!--.*?-->", "", "\n".join(lines[start:end]))
            lines[start:end] = [remainder if remainder.strip() else "\0", *["\0"] * (end - start - 1)]
        elif token.type in ("inline", "html_block"):
            references += _list_references(token.content)
    return "\n".join(line for line in lines if line != "\0").strip(), references


def _list_references(paragraph: str) -> Iterator[str]:
    # The source is searched, because the parser would read the underscores in `@a/__b__.md` as emphasis.
    prose = re.sub(r"(?s)(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|<!--.*?-->", " ", paragraph)
    return (reference.replace("\\ ", " ") for reference in _IMPORT.findall(prose))


def _find_import(reference: str, directory: Path) -> Path | None:
    """Return the file that `reference` names, from `directory`. None means that it is a mention, such as `@param`."""
    for name in (reference, reference.partition("#")[0].rstrip(_TRAILING_PUNCTUATION)):
        path = Path.home().resolve() / name[2:] if name.startswith("~/") else directory / name
        if os.path.isfile(path):  # noqa: PTH113
            return Path(os.path.normpath(path))
    return None
