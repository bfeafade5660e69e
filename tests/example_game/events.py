from engine.core.events import Event


class Picked(Event, frozen=True):
    seat: int
    tree: str
    apples: int
