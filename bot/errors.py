"""Errors whose message is meant for a person."""


class Refusal(Exception):
    """A request that cannot be granted. Nothing was changed, and the message tells the player why."""


class Stale(Refusal):
    """A control was made for a decision that has since been taken or has changed."""

    def __init__(self) -> None:
        super().__init__("The match has moved on since that was shown, so nothing was played.")


class SetupProblem(Exception):
    """Longtable cannot start. The message is one line for the host."""
