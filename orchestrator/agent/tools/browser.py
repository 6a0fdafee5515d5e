"""The Browser tool, with which the evaluator uses the running app."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from orchestrator.agent.tools.base import ToolError, ToolOutput, define_tool
from orchestrator.agent.tools.images import MAX_SIDE_PIXELS

PixelCount = Annotated[int, Field(ge=0, le=MAX_SIDE_PIXELS)]


@define_tool("Browser")
def control_browser(
    perform_action: Callable[[dict[str, Any]], ToolOutput],
    action: Literal["open", "click", "hover", "type", "press", "resize", "screenshot"],
    url: str = "",
    selector: str = "",
    text: str = "",
    key: str = "",
    width: PixelCount = 0,
    height: PixelCount = 0,
) -> ToolOutput:
    """Use the running app. open loads its start page, or the path in url. selector is a ref such as e7, or CSS.
    type fills a field or picks an option. open, resize and screenshot also give a picture.
    """  # noqa: D205 (prompt text)
    if action in ("click", "hover") and not (selector or text):
        raise ToolError(f"{action} needs a selector.")
    arguments = {"url": url, "selector": selector, "text": text, "key": key, "width": width, "height": height}
    return perform_action({"action": action, **arguments})
