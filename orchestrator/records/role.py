"""A role: the front matter and the prompt of one Markdown file."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from orchestrator.records.step import ReviewVerdict
from orchestrator.scenario import CaseInsensitive, ConfigModel, Effort, ModelChoice, Models, Switch, Text, Texts

EDITING_TOOL_NAMES = frozenset({"Write", "Edit"})
"""A role's changes are kept only if it has one of these tools."""
MCP_TOOL_PREFIX = "mcp__"

ReportField = Literal[
    "done", "blocked", "steps", "resolved", "findings", "proposals", "verdict", "behavior_change", "setup", "start"
]


def _split_at_commas(value: object) -> object:
    return [item for item in value.split(",") if item.strip()] if isinstance(value, str) else value


CommaSeparated = BeforeValidator(_split_at_commas)


class Role(ConfigModel):
    """The definition of an agent: its prompt, tools, model and report fields."""

    name: str
    prompt: str
    description: str = ""
    """One line that tells the planner what the role is for."""
    team: Switch = False
    """Whether the planner may call it."""
    tools: Annotated[tuple[Annotated[Text, AfterValidator(str.capitalize)], ...], CommaSeparated] = (
        "Read",
        "Glob",
        "Grep",
        "Bash",
    )
    """With `Write` or `Edit` among them, the role's changes are kept; otherwise none are."""
    only: Texts = ()
    """If given, the only paths whose changes are kept."""
    never: Texts = ()
    """Paths whose changes are never kept."""
    model: Annotated[Literal["main", "light"], CaseInsensitive] = "main"
    """The class of model that the role uses unless the scenario names one."""
    model_name: str = ""
    """A model or an alias, such as `opus`, that replaces the model of that class."""
    mcp: Annotated[Texts, CommaSeparated] = ("*",)
    """The MCP tools that the role gets: `SERVER` or `SERVER__TOOL`, with `*`. A leading `!` excludes."""
    result: Annotated[tuple[Annotated[ReportField, CaseInsensitive], ...], CommaSeparated] = ()
    """The fields that the role's `Finish` call has besides `summary`."""
    verdicts: Annotated[tuple[Annotated[ReviewVerdict, CaseInsensitive], ...], CommaSeparated] = (
        "pass",
        "concerns",
        "reject",
    )
    effort: Effort = None
    """The reasoning effort, unless `models` sets one for the role."""
    must_search: Switch = False
    """`Finish` is refused until the role has searched the web."""

    @property
    def can_edit(self) -> bool:
        """Whether the role's changes are kept."""
        return not EDITING_TOOL_NAMES.isdisjoint(self.tools)

    @property
    def is_deciding_role(self) -> bool:
        """Whether the role may report that the goal is met. Such a role also receives the user's directives."""
        return "done" in self.result

    def add_own_model(self, scenario_models: Models, settings_models: Models) -> Models:
        """Return `scenario_models` with `model_name` for this role, unless the user has an entry that covers it."""
        choices = (models.get(key) for models in (scenario_models, settings_models) for key in (self.name, self.model))
        if not self.model_name or any(choice and (choice.model or choice.provider) for choice in choices):
            return scenario_models
        own_choice = scenario_models.get(self.name, ModelChoice()).model_copy(update={"model": self.model_name})
        return scenario_models | {self.name: own_choice}
