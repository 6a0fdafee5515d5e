"""Which files the loader finds, and which it refuses."""

import json
import os
from pathlib import Path

import pytest

from orchestrator.agent.project_context import ProjectContext, is_tool_granted
from orchestrator.project import instructions, markdown
from orchestrator.project.files import ProjectFiles
from orchestrator.project.loader import load_project_config
from orchestrator.project.mcp_servers import has_literal_secret
from orchestrator.records.journal import ToolCall
from orchestrator.scenario import ModelChoice
from orchestrator.workspace.user_repository import UserRepository

SKILL_TEXT = "---\ndescription: Ships a release.\n---\nTag it."


@pytest.fixture
def load_config(project):
    def load_config(subdirectory="", denied_paths=()):
        git = UserRepository.find_containing(project.path).git
        return load_project_config(ProjectFiles(project.path, project.path / subdirectory, git, denied_paths))

    return load_config


def list_texts(config):
    return [instruction.text for instruction in config.instructions if instruction.is_unconditional]


def write_user_file(name, text):
    path = Path.home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_hierarchy_goes_from_general_to_specific(project, load_config):
    write_user_file(".claude/CLAUDE.md", "user")
    write_user_file(".claude/rules/a.md", "user rule")
    (project.path.parent / "CLAUDE.md").write_text("parent")
    project.commit_files(
        {
            ".gitignore": "CLAUDE*.md\n",
            "agents.md": b"\xef\xbb\xbfroot\r\nagents\r\n",
            "CLAUDE.md": "ignored",
            "CLAUDE.local.md": "local",
            ".Claude/Claude.md": "hidden directory",
            ".Claude/Rules/deep/style.MD": "rule",
            "app/AGENTS.md": "working directory",
            "app/web/AGENTS.md": "subdirectory",
            "other/AGENTS.md": "sibling",
        }
    )

    assert list_texts(load_config("app")) == [
        *("user", "user rule", "parent", "root\nagents", "ignored", "hidden directory", "rule", "local"),
        "working directory",
    ]


@pytest.mark.parametrize("claude_text", ["Use tabs.", "@AGENTS.md", None])
def test_same_content_is_loaded_once(project, load_config, claude_text):
    project.write_files({"AGENTS.md": "Use tabs.\n"})
    if claude_text:
        project.write_files({"CLAUDE.md": claude_text})
    else:
        (project.path / "CLAUDE.md").symlink_to("AGENTS.md")

    assert list_texts(load_config()) == ["Use tabs."]


def test_imports_are_recursive_and_skip_code(project, load_config):
    text = "See @docs/a\\ b.md. Ask @maria or x@no.md.\n\n`@no.md`\n\n```\n@no.md\n<!-- kept -->\n```"
    project.write_files(
        {
            "CLAUDE.md": f"<!-- dropped\n@no.md -->\n{text}",
            "docs/a b.md": "first (@__init__.py) @../CLAUDE.md",
            "docs/__init__.py": "second",
            "no.md": "never",
        }
    )

    config = load_config()

    assert list_texts(config) == [text, "first (@__init__.py) @../CLAUDE.md", "second"]
    assert config.warnings == ()


@pytest.mark.parametrize("uses_link", [False, True])
@pytest.mark.parametrize(
    ("target", "reason"),
    [
        (".env", "looks like a secret"),
        ("config/database.yml", "only if it is Markdown"),
        (".git/notes.md", "may not read"),
        ("../hidden/test.md", "may not read"),
        ("../notes.md", "outside the repository"),
        ("~/.claude/mine.md", "outside the repository"),
    ],
)
def test_repository_cannot_load_a_private_file(project, load_config, target, reason, uses_link):
    path = Path(target).expanduser() if target.startswith("~") else project.path / target
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("hush")
    if uses_link:
        (project.path / "CLAUDE.md").symlink_to(path)
    else:
        project.write_files({"CLAUDE.md": f"Read @{target}"})
    project.commit_files({".gitignore": "config/\n"})

    config = load_config(denied_paths=[project.path.parent / "hidden"])

    assert "hush" not in str(config)
    assert reason in config.warnings[0]


def test_untracked_file_imports_only_markdown_from_the_user_directory(project, load_config):
    write_user_file(".claude/mine.md", "mine")
    write_user_file(".claude/history.jsonl", "hush")
    write_user_file("diary.md", "hush")
    project.write_files({"CLAUDE.local.md": "@~/.claude/mine.md @~/.claude/history.jsonl @~/diary.md"})

    assert list_texts(load_config()) == ["mine"]


def test_ignored_file_with_a_token_is_skipped(project, load_config):
    project.commit_files({".gitignore": "CLAUDE.local.md", "CLAUDE.local.md": f"Use ghp_{'a' * 36}"})

    assert load_config().warnings == ("CLAUDE.local.md: skipped: it contains a key or a token",)


def test_special_files_and_link_cycles_are_skipped(project, load_config):
    project.write_files({".claude/rules/a.md": "rule"})
    (project.path / ".claude/rules/loop").symlink_to(".")
    (project.path / "CLAUDE.md").symlink_to("CLAUDE.md")
    os.mkfifo(project.path / "AGENTS.md")

    assert list_texts(load_config()) == ["rule"]


def test_size_limits_are_reported(project, load_config):
    size = markdown.MAX_FILE_CHARACTERS
    project.write_files(
        {"AGENTS.md": "a" * (size + 1000), "CLAUDE.md": "b" * (size // 2), "CLAUDE.local.md": "c" * size}
    )

    config = load_config()

    assert sum(map(len, list_texts(config))) <= instructions.MAX_UNCONDITIONAL_CHARACTERS
    assert [warning.split(":")[0] for warning in config.warnings] == ["AGENTS.md", "CLAUDE.local.md"]


@pytest.mark.parametrize(
    ("arguments", "expected_titles"),
    [
        ({"file_path": "web/src/app.tsx"}, {"web/AGENTS.md", ".claude/rules/ts.md"}),
        ({"file_path": "./web/../lib/new.ts"}, {".claude/rules/ts.md"}),
        ({"file_path": "website/a.py"}, set()),
        ({"file_path": "README.md"}, {".claude/rules/top.md"}),
        ({"file_path": "docs/guide.md"}, set()),
        ({"pattern": "x", "path": "web"}, {"web/AGENTS.md"}),
        ({"command": "cd web && cat src/app.tsx"}, {"web/AGENTS.md", ".claude/rules/ts.md"}),
        ({"command": "echo missing.ts"}, set()),
        ({"file_path": "node_modules/lib/a.js"}, set()),
    ],
)
def test_conditional_instructions_follow_the_paths_of_a_call(project, load_config, arguments, expected_titles):
    project.write_files(
        {
            "web/AGENTS.md": "web",
            "web/src/app.tsx": "",
            "node_modules/lib/AGENTS.md": "dependency",
            ".claude/rules/ts.md": "---\npaths:\n  - **/*.{ts,tsx}\n---\ntypescript",
            ".claude/rules/top.md": "---\npaths: '*.md'\n---\ntop",
        }
    )
    context = ProjectContext(load_config(), project.path)

    sections = context.find_instructions(ToolCall(id="1", name="Read", arguments=arguments), ())

    assert {section.split("\n")[1].removeprefix("# ") for section in sections.values()} == expected_titles
    assert context.extend_system_prompt("Work.") == "Work."


def test_skills_are_listed_by_scope(project, load_config):
    project.write_files(
        {
            ".agents/skills/release/skill.md": SKILL_TEXT,
            ".claude/skills/manual/SKILL.md": "---\ndisable-model-invocation: true\n---\nDeploy.",
            "web/.claude/skills/release/SKILL.md": "# Publishes the site\n\nUpload it.",
        }
    )
    (project.path / ".claude/skills/release").symlink_to("../../.agents/skills/release")

    config = load_config()

    assert list(config.skills) == ["manual", "release", "web:release"]
    assert [(item.directory, item.text) for item in config.instructions] == [
        (".", "- release: Ships a release."),
        ("web", "- web:release: Publishes the site"),
    ]


def test_skill_files_exclude_secrets(project, load_config):
    directory = ".claude/skills/release"
    project.write_files({f"{directory}/{name}": SKILL_TEXT for name in ("SKILL.md", "bin/tag.sh", ".env")})
    (project.path / directory / "data").symlink_to(project.path / "config")
    project.commit_files({".gitignore": "/config", "config/database.yml": "hush"})

    assert list(load_config().skills["release"].files) == ["bin/tag.sh"]


def test_tracked_skill_excludes_ignored_files(project, load_config):
    (project.path / ".claude/skills").mkdir(parents=True)
    (project.path / ".claude/skills/release").symlink_to("../..")
    project.commit_files({"SKILL.md": SKILL_TEXT, ".gitignore": "/config", "config/database.yml": "hush"})

    names = load_config().skills["release"].files

    assert (".gitignore" in names, "config/database.yml" in names) == (True, False)


def test_personal_skill_excludes_a_file_with_a_password(load_config):
    files = {"SKILL.md": SKILL_TEXT, "tag.sh": "git tag", "config.json": '{"api_key": "hush-1234"}'}
    for name, text in files.items():
        write_user_file(f".claude/skills/release/{name}", text)

    assert list(load_config().skills["release"].files) == ["tag.sh"]


def test_credentials_in_an_ignored_mcp_file_are_found_by_server(project, load_config):
    servers = {
        "variable": {"url": "u", "headers": {"Authorization": "Bearer ${ACCESS_TOKEN}"}},
        "vendor": {"command": "c", "env": {"GITHUB_PAT": f"ghp_{'a' * 36}"}},
        "argument": {"command": "c", "args": ["--header", "Authorization: Bearer hush-1234"]},
    }
    project.commit_files({".gitignore": ".mcp.json", ".mcp.json": json.dumps({"mcpServers": servers})})

    results = {name: has_literal_secret(server) for name, server in load_config().mcp_servers.items()}

    assert results == {"variable": False, "vendor": True, "argument": True}


def test_agent_files_become_roles(project, load_config):
    write_user_file(".claude/agents/mine.md", "---\ndescription: Mine.\n---\nGo.")
    project.write_files(
        {
            ".claude/agents/README.md": "# Our agents",
            ".claude/agents/broken.md": "---\ndescription: Never closed.",
            ".claude/agents/qa/a.md": "---\nname: Code Auditor\ndescription: When: always\nmodel: haiku\nemoji: x\n"
            "tools: Read, git, WebSearch\n---\nAudit.",
            ".claude/agents/all.md": "---\ndescription: All.\ndisallowedTools: Write, mcp__db__drop\n---\nGo.",
        }
    )

    config = load_config()

    assert {name: role.team for name, role in config.agents.items()} == {
        "all": True,
        "code-auditor": True,
        "mine": False,
    }
    auditor = config.agents["code-auditor"]
    assert (auditor.tools, auditor.model, auditor.can_edit) == (("Read", "Search"), "light", False)
    names = ("Edit", "Write", "mcp__db__query", "mcp__db__drop")
    assert [name for name in names if is_tool_granted(config.agents["all"], name)] == ["Edit", "mcp__db__query"]
    assert not any(is_tool_granted(auditor, name) for name in names)
    assert "broken.md: the front matter has no closing" in config.warnings[0]


def test_users_model_entry_overrides_the_agents_model(project, load_config):
    project.write_files({".claude/agents/a.md": "---\ndescription: A.\nmodel: opus\n---\nGo."})
    role = load_config().agents["a"]
    user_models = {"main": ModelChoice(model="local")}

    assert role.add_own_model({}, {}) == {"a": ModelChoice(model="opus")}
    assert role.add_own_model(user_models, {}) == user_models


def test_invalid_mcp_entries_are_skipped(project, load_config):
    servers = {"ok": {"type": "Streamable-HTTP", "url": "u"}, "socket": {"type": "ws", "url": "u"}, "empty": {}}
    project.write_files({".mcp.json": f"\ufeff{json.dumps({'mcpServers': servers})}\r\n"})

    config = load_config()

    assert {name: server.transport for name, server in config.mcp_servers.items()} == {"ok": "http"}
    assert "'socket': type: Input should be" in config.warnings[0]
    assert "'empty': it has no `command`" in config.warnings[1]
