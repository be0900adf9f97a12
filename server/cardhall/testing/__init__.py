"""For tests of games and of programs built on cardhall. docs/testing.md shows them in use."""

from cardhall.testing.clock import ManualClock
from cardhall.testing.local_room import LocalRoom, Watcher
from cardhall.testing.process import ServerProcess
from cardhall.testing.replaying import replay_in_room

__all__ = ["LocalRoom", "ManualClock", "ServerProcess", "Watcher", "replay_in_room"]
