"""Words for the end of a roll-off, which give both rolls since the turn passes at once."""


def describe_tie(score: int) -> str:
    """Returns the log's line for a roll-off in which both players have this score."""
    return f"A tie at {score}: both roll again."


def describe_win(first: int, second: int, lower_wins: bool = False) -> str:
    """Returns the end of a sentence about the winner, such as "with 5 against 2"."""
    won, lost = sorted((first, second), reverse=not lower_wins)
    return f"with {won} against {lost}"
