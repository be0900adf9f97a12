"""What a host can choose."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from cardhall.games.playing_cards import DeckOptions


class HighCardOptions(DeckOptions, frozen=True, kw_only=True):
    tie: Annotated[
        Literal["highest_unique", "carry", "split", "playoff"],
        Meta(title="On a tie", description="What happens to the pot when the top rank is shown twice."),
    ] = "highest_unique"
    winnings: Annotated[
        Literal["pile", "recycle"],
        Meta(title="Cards won", description="Set aside in a pile, or recycled under the winner's hand."),
    ] = "pile"
    exhaustion: Annotated[
        Literal["eliminate", "end", "refuse"],
        Meta(
            title="Out of cards",
            description="The player sits out, or the game ends. Refuse ends it too, and needs an even deal.",
        ),
    ] = "eliminate"
    rank_by: Annotated[
        Literal["won", "held", "rounds"] | None,
        Meta(
            title="Score",
            description="Cards won, cards held or rounds won. Unless set: held if recycled, otherwise won.",
        ),
    ] = None
    max_rounds: Annotated[
        int, Meta(title="Most rounds", description="The game stops after this many.", ge=1, le=100_000)
    ] = 2000

    def __post_init__(self) -> None:
        if self.rank_by is None:
            force_setattr(self, "rank_by", "held" if self.winnings == "recycle" else "won")
