"""The way in for a player's command. Policy is judged here, once, and a replay does not judge it again."""

from msgspec import Struct
from msgspec.structs import replace

from cardhall.engine import Registry
from cardhall.engine.commands.base import THE_APP, Command
from cardhall.engine.entries import Creation, Entry
from cardhall.engine.search import Contact
from cardhall.engine.table import Table
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import Forbidden, TooLarge
from cardhall.protocol.messages import APP, Player
from cardhall.rooms.audience import Audience
from cardhall.rooms.history import History
from cardhall.rooms.listing import first_write
from cardhall.rooms.names import told_apart
from cardhall.rooms.services import Services
from cardhall.storage import Write

_BYTES_A_COMMAND = 256


class LiveAdmission(Struct):
    """The `Admission` that a command's `admit` is given."""

    services: Services
    audience: Audience
    history: History
    table: Table
    player: Player
    command: Command
    also: list[Write] = []

    @property
    def games(self) -> Registry:
        return self.services.games

    def judge(self, entry: Entry) -> list[Write]:
        """Completes the entry, and returns what must be stored together with it."""
        command, table, seating = self.command, self.table, self.table.seating
        if table.closed:
            raise Forbidden("The operator of this server has closed the room.")
        roles = THE_APP if entry.player == APP.player else seating.roles_of(entry.player)
        if "host" in roles or command.changes == "room":  # For `claim_host`, since one may have no socket.
            self.audience.note_activity(entry.player)
        host = seating.host.name if seating.host else None
        if refusal := command.obstacle(roles, table.status, table.rated, host, table.creation.refereed):
            raise refusal
        if command.changes != "play" and roles is not THE_APP:
            self.services.rates.commands.charge(entry.player, 1 + len(JSON.encode(entry)) // _BYTES_A_COMMAND)
        command.admit(table, entry, self)
        return self.also

    def away_ms(self, player: str) -> int:
        return self.audience.away_ms(player)

    def contact_with(self, player: str) -> Contact:
        return self.audience.contact_with(player)

    def note_request(self) -> None:
        self.audience.note_request(self.player.player)

    def name_at_table(self) -> str:
        seating, player = self.table.seating, self.player
        # Whoever has a seat kept takes their name as they arrive, and a stranger cannot take it first.
        expected = {person.player: person.name for person in (*seating.kept, seating.host) if person}
        names = ({} if player.player in expected else expected) | self.history.names
        held = names.pop(player.player, None) or expected.get(player.player)
        seated = [each.name for each in seating.seats if each and each.player != player.player]
        return told_apart(player.name, [*names.values(), *seated], held)

    def check_space(self, share: float = 1) -> None:
        limits, used = self.services.limits, self.history.command_bytes if self.services.rates.on else {}
        if self.table.seq >= limits.entries_a_room:
            raise TooLarge(
                f"A room holds at most {limits.entries_a_room} entries. Its host can still abort it."
            )
        if self.command.changes == "play":
            return
        if (
            self.table.seq >= limits.entries_a_room * share
            or used.get(None, 0) >= limits.command_bytes_a_room * share
        ):
            raise TooLarge("This room has no space left for that. What remains is kept for the game.")
        if used.get(self.player.player, 0) >= limits.command_bytes_a_player * share:
            raise TooLarge(
                "You have sent this room too much other than moves. You can still play and resign."
            )

    def charge(self, rate: str) -> None:
        getattr(self.services.rates, rate).charge(self.player.player)

    def make_room(self, creation: Creation) -> str:
        creation = replace(creation, room=self.services.new_code(), seed=self.services.new_seed())
        self.also.append(
            first_write(
                self.services, creation, embedded=self.history.embedded, app_data=self.history.app_data
            )
        )
        return creation.room
