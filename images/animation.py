"""Pictures into a GIF that Discord will take."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageOps

from images.canvas import Picture
from images.theme import TABLE

MAX_BYTES = 10 * 1024 * 1024 - 64 * 1024
_WIDTH = 560
_FRAME_MS, _LAST_FRAME_MS = 1200, 4000


def animate(pictures: Sequence[Picture], max_bytes: int = MAX_BYTES) -> bytes:
    """Every other picture is dropped until it fits. The last is always kept."""
    sizes = [Image.open(BytesIO(picture.data)).size for picture in pictures]
    size = _WIDTH, max(round(height * _WIDTH / width) for width, height in sizes)
    frames = [_frame(picture, size) for picture in pictures]
    while True:
        output = BytesIO()
        durations = [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
        frames[0].save(output, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
        if output.tell() <= max_bytes or len(frames) == 1:
            return output.getvalue()
        frames = frames[::-2][::-1]


def _frame(picture: Picture, size: tuple[int, int]) -> Image.Image:
    image = Image.open(BytesIO(picture.data)).convert("RGB")
    fitted = ImageOps.pad(image, size, Image.Resampling.LANCZOS, TABLE, (0.5, 0))
    return fitted.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
