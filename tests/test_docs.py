"""The manual's examples and links work, and its references are current."""

import json
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import jsonschema
import pytest
import typer
import yaml
from markdown_it import MarkdownIt

from orchestrator import api, settings
from orchestrator.cli import main
from orchestrator.records.journal import ToolCall
from orchestrator.settings import Settings
from orchestrator.store import keys
from scripts import references
from tests.harness import run_cli

REPOSITORY_ROOT = Path(__file__).parents[1]
README = REPOSITORY_ROOT / "README.md"
DOCS = REPOSITORY_ROOT / "docs"
MANUAL_PAGES = sorted(DOCS.glob("*.md"))
PAGES = [README, REPOSITORY_ROOT / "CHANGELOG.md", *MANUAL_PAGES]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def list_code_blocks(page, *languages):
    tokens = MarkdownIt().parse(page.read_text())
    return [token.content for token in tokens if token.type == "fence" and token.info in languages]


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return [f"{slug}-{count}" if (count := slugs[:index].count(slug)) else slug for index, slug in enumerate(slugs)]


@cache
def load_schema_validator():
    schema = json.loads((DOCS / "scenario.schema.json").read_text())
    validator_class = jsonschema.validators.validator_for(schema)
    validator_class.check_schema(schema)
    return validator_class(schema)


def check_scenario(path):
    api.load_scenario(path)
    load_schema_validator().validate(yaml.safe_load(path.read_text()))


def test_references_match_the_code():
    stale_pages = [path.name for path, text in references.render_pages().items() if path.read_text() != text]

    assert not stale_pages, "run: python -m scripts.references"


@pytest.mark.parametrize("path", sorted(REPOSITORY_ROOT.glob("scenarios/*.yaml")), ids=lambda path: path.name)
def test_example_scenario_is_valid(path):
    check_scenario(path)


@pytest.mark.parametrize(
    "scenario", [{"goal": "x"}, {"goal": "x", "gate": "y", "rouds": 1}, {"goal": "x", "gate": [{"tset": "y"}]}]
)
def test_schema_rejects_an_invalid_scenario(scenario):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(scenario, references.build_schema())


@every_page
def test_yaml_examples_load(page, tmp_path):
    for text in list_code_blocks(page, "yaml"):
        values = yaml.safe_load(text)
        if isinstance(values, list):
            continue  # The replies of a scripted model.
        if values.keys() <= Settings.model_fields.keys():
            (settings.load_settings().ensure_directory() / "settings.yaml").write_text(text)
            settings.load_settings()
        else:
            defaults = {"gate": "y"} if "tasks" in values else {"goal": "x", "gate": "y"}
            (tmp_path / "scenario.yaml").write_text(yaml.safe_dump(defaults | values))
            check_scenario(tmp_path / "scenario.yaml")


@pytest.fixture(scope="module")
def commands():
    main.register_commands()
    return typer.main.get_command(main.app).commands


@every_page
def test_command_examples_parse(page, commands):
    script = "".join(list_code_blocks(page, "sh", "bash", "console"))

    for line in re.findall(r"^(?:\$ )?(?:\w+=\S+ )*orchestrator (.*)", script, re.MULTILINE):
        name, *arguments = shlex.split(re.split(r" \d?[|>&]", line)[0], comments=True)
        commands[name].make_context(name, arguments)


@every_page
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in list_anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md"])
def test_source_paths_exist(name):
    paths = set(re.findall(r"`([\w/]+/(?:\w+\.py)?)`", (DOCS / name).read_text()))
    roots = (REPOSITORY_ROOT, REPOSITORY_ROOT / "orchestrator")

    assert {path for path in paths if not any((root / path).exists() for root in roots)} == set()


def test_architecture_lists_every_key_of_a_run():
    text = (DOCS / "architecture.md").read_text()

    assert [key for key in keys.RunKey if f"`RUN:{key}`" not in text] == []


def test_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in MANUAL_PAGES} <= set(re.findall(r"docs/[\w-]+\.md", README.read_text()))


@pytest.mark.usefixtures("cluster")
def test_api_example_runs():
    example = list_code_blocks(DOCS / "api.md", "python")[0]

    completed = subprocess.run([sys.executable, "-c", example], cwd=REPOSITORY_ROOT, capture_output=True, text=True)

    assert completed.returncode == 0, completed.stderr
    assert "+    return [share + (person < cents % people) for person in range(people)]" in completed.stdout


@pytest.mark.usefixtures("cluster")
def test_demo_prints_the_tutorials_output_without_a_model(model):
    def normalize_lines(text):
        text = re.sub(r"(?<=copy: ).*|(?<= in )[~/].*|(?<=Cost: ).*|\b[0-9a-f]{8}\b", "", text)
        return [line for line in text.splitlines() if line]

    output = run_cli("submit", REPOSITORY_ROOT / "scenarios/demo.yaml").stdout

    assert normalize_lines("".join(list_code_blocks(DOCS / "tutorial.md", "text"))) == normalize_lines(output)
    assert "Cost:          $0.00" in output
    assert "\x1b" not in output
    assert not model.requests
    assert not (REPOSITORY_ROOT / "scenarios/demo/project/.git").exists()


def test_example_tool_runs(tool_context):
    example = list_code_blocks(DOCS / "contributing.md", "python")[0]
    namespace = {}
    exec(example, namespace)
    (tool_context.working_directory / "poem.txt").write_text("one\ntwo\n")

    tool = namespace["count_lines"].bind(tool_context)

    assert tool.run(ToolCall(id="call", name=tool.name, arguments={"file_path": "poem.txt"})).text == "2"
