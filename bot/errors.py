"""Errors whose message is meant for a person."""


class Refusal(Exception):
    """A request that cannot be granted. Nothing was changed, and the message tells the player why."""


class Stale(Refusal):
    """A control was made for a decision that has since been taken or has changed."""

    def __init__(self) -> None:
        super().__init__("The match has moved on since that was shown, so nothing was played.")


class NotSeated(Refusal):
    def __init__(self, match_id: int, has_another: bool) -> None:
        what = "that seat" if has_another else "a seat"
        super().__init__(f"You do not hold {what} in match #{match_id}, but you can still look.")
        self.match_id = match_id


class Damaged(Refusal):
    def __init__(self, match_id: int) -> None:
        super().__init__(
            f"The saved data of match #{match_id} is damaged, so nothing was changed. "
            "Whoever hosts me can check it with “longtable doctor”."
        )


class Elsewhere(Exception):
    """A press came from outside the match's server, so the presser's membership must be checked first."""

    def __init__(self, guild_id: int) -> None:
        self.guild_id = guild_id


class SetupProblem(Exception):
    """Longtable cannot start. The message is one line for the host."""
