"""Loads image files within an endpoint's limits. One image that it rejects would fail every later request."""

import base64
import io
from typing import BinaryIO

from orchestrator.agent.tools.base import ToolError
from orchestrator.records.journal import Image

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MAX_FILE_BYTES = 50_000_000
MAX_PIXELS = 80_000_000
MAX_SIDE_PIXELS = 2000
"""The Messages API's limit in a request with more than 20 images."""
MAX_SENT_BYTES = 3_750_000
"""The Messages API's limit of 5 MB, before base64 encoding."""


def load_image(file: BinaryIO, name: str) -> Image:
    """Return the image in `file`, scaled down if it exceeds the API's limits. `name` is for error messages."""
    # Pillow is slow to import, and most steps read no image.
    import PIL.Image
    import PIL.ImageOps

    data = file.read(MAX_FILE_BYTES + 1)
    try:
        image = PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if len(data) > MAX_FILE_BYTES or image.width * image.height > MAX_PIXELS:
            raise ToolError(f"{name} is over {MAX_FILE_BYTES // 10**6} MB or {MAX_PIXELS // 10**6} megapixels.")
        image_format = "jpeg" if image.format == "MPO" else str(image.format).lower()
        if len(data) > MAX_SENT_BYTES or max(image.size) > MAX_SIDE_PIXELS:
            image.thumbnail((MAX_SIDE_PIXELS, MAX_SIDE_PIXELS))
            buffer = io.BytesIO()
            PIL.ImageOps.exif_transpose(image).convert("RGBA").save(buffer, "WEBP", quality=85)
            data = buffer.getvalue()
            image_format = "webp"
    except OSError, ValueError, PIL.Image.DecompressionBombError:
        raise ToolError(f"{name} can't be read as a PNG, JPEG, GIF or WebP image.") from None
    return Image(media_type=f"image/{image_format}", data=base64.b64encode(data).decode())
