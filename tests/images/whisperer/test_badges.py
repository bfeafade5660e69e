from images.theme import GREEN, INK
from images.whisperer.badges import ready_badge


def test_the_ready_badge_is_one_solid_mark_at_a_phones_size_and_no_cross():
    small = ready_badge(40).reduce(3).convert("RGB")
    middle = (GREEN[1] + INK[1]) / 2
    rows = [
        "".join("#" if small.getpixel((x, y))[1] < middle else " " for x in range(3, 11))
        for y in range(3, 11)
    ]
    assert all(len(row.split()) <= 1 for row in rows)
    assert max(row.count("#") for row in rows) >= 4
