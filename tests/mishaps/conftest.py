from io import BytesIO

import pytest
from PIL import Image

from images import Picture


@pytest.fixture
def blank_boards(monkeypatch):
    """Drawing a post's board is most of what it costs, and many tests never look at one."""
    data = BytesIO()
    Image.new("1", (1, 1)).save(data, "PNG")
    monkeypatch.setattr("images.board", lambda *_: Picture(data.getvalue(), "A board."))
