"""The rates that are counted by address, by player and by socket."""

from cardhall.clock import Clock
from cardhall.limiter import Limiter
from cardhall.protocol.limits import Limits, Rate

_SPARE_HINTS = Rate(20, 0.1)


class Rates:
    def __init__(self, limits: Limits, clock: Clock, on: bool) -> None:
        def limiter(rate: Rate, what: str) -> Limiter:
            return Limiter(rate if on else None, what, clock)

        self.on = on
        self.new_players = limiter(limits.new_players, "new players from your address")
        self.new_rooms = limiter(limits.new_rooms, "new rooms from your address")
        self.new_tournaments = limiter(limits.new_tournaments, "new tournaments from your address")
        self.wrong_codes = limiter(limits.wrong_codes, "wrong room codes from your address")
        self.heavy_requests = limiter(limits.heavy_requests, "replays, hints and uploads from your address")
        self.review_seconds = limiter(limits.review_seconds, "reviews from your address")
        self.wrong_sign_ins = limiter(limits.wrong_codes, "wrong sign-in codes")
        self.own_changes = limiter(limits.new_players, "changes to your name and devices")
        self.spare_hints = limiter(_SPARE_HINTS, "hints")
        self.frames = limiter(limits.frames, "messages")
