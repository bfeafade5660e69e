"""A match's options."""

from engine.core.options import MatchOption, Value
from engine.whisperer.content.cards import Content


def _options(with_echo: str) -> tuple[MatchOption, ...]:
    return (
        MatchOption(
            "lethal",
            "A soul is destroyed",
            (Value("equal", "When damage equals health"), Value("exceed", "When damage exceeds health")),
        ),
        MatchOption(
            "decks", "Decks", (Value("any", "Any legal deck"), Value("starters", "Starter decks only"))
        ),
        MatchOption(
            "setup",
            "Set-up",
            (
                Value("two-steps", "Both decks, then both hands"),
                Value("one-sitting", "Deck and hand in one sitting"),
            ),
        ),
        MatchOption(
            "second",
            "The second player",
            (Value("plain", "Starts with nothing in play"), Value("echo", with_echo)),
        ),
    )


OPTIONS = _options("Starts with a 2/1 Echo")


def options_for(content: Content) -> tuple[MatchOption, ...]:
    """Without an Echo its value stays, so that presets and leagues which name it still play."""
    echo = content.echo
    return _options(f"Starts with {echo.with_stats}" if echo else "Gets no Echo: this pack has none")


def recommended_for(content: Content) -> dict[str, str]:
    return {} if content.echo else {"second": "plain"}
