"""What `check_game` finds."""

from typing import Any, Literal

Kind = Literal[
    "lost_card",
    "doubled_card",
    "listed_move_refused",
    "refusal_changed_state",
    "never_ends",
    "replay_differs",
    "hidden_card_shown",
    "raises",
    "cannot_be_pickled",
    "cannot_be_sent",
    "wrong_type",
    "bad_outcome",
    "bad_hook",
    "bad_layout",
]


class GameFault(AssertionError):
    """A fault in a game's rules. The last entry of `record` brings it on, as `check_record` will confirm."""

    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message
        self.record: dict[str, Any] = {}

    @property
    def moves(self) -> list[dict[str, Any]]:
        """The record's entries since the deal."""
        entries = self.record.get("entries", [])
        return [entry for entry in entries if entry["command"]["type"] in ("move", "expire")]

    def __str__(self) -> str:
        told = f"{self.kind}: {self.message}"
        if not self.record:
            return told
        game, seats, seed = self.record["game"], len(self.record["seats"]), self.record["seed"]
        return f"{told} ({game}, seats: {seats}, seed: {seed!r}, moves: {len(self.moves)})"
