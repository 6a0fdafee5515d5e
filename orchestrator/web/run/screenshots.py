"""The gallery of a run's screenshots, and the route that serves them."""

from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Response

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.web.components import add_box, add_card, add_text, prefix_root_path
from orchestrator.web.run.transcript import Screenshot

MAX_SCREENSHOTS = 24
_IMAGE_FORMATS = ("png", "jpeg", "gif", "webp")  # Not SVG, which can contain scripts.
router = APIRouter()


@router.get("/screenshots/{run_id}/{attachment_name}")
def serve_screenshot(run_id: str, attachment_name: str) -> Response:
    """Respond with the image, or with 404 if the run has no such image."""
    image_format = attachment_name.rpartition(".")[2]
    if image_format not in _IMAGE_FORMATS:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    try:
        image = api.get_screenshot(run_id, attachment_name)
    except InvalidInputError as error:
        raise HTTPException(HTTPStatus.NOT_FOUND) from error
    if image is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return Response(image, media_type=f"image/{image_format}", headers={"cache-control": "private, max-age=86400"})


def render_gallery(run_id: str, screenshots: list[Screenshot]) -> None:
    """Render the latest of `screenshots`, newest first."""
    if not screenshots:
        return
    with add_card("Screenshots"):
        with add_box("card-header"):
            add_text("Screenshots", tag="h2")
            if len(screenshots) > MAX_SCREENSHOTS:
                add_text(f"the last {MAX_SCREENSHOTS} of {len(screenshots):,}; select a round to filter them", "hint")
        with add_box("gallery"):
            for attachment_name, caption in reversed(screenshots[-MAX_SCREENSHOTS:]):
                image_url = prefix_root_path(f"/screenshots/{run_id}/{attachment_name}")
                with add_box(tag="a") as link:
                    link.props.update(href=image_url, target="_blank")
                    add_box(tag="img").props.update(src=image_url, alt=f"Screenshot of {caption}", loading="lazy")
                    add_text(caption, "hint")
