"""Games by id, each checked for what it declares."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from cardhall.engine.plain_data import parse_options
from cardhall.engine.rules import AnyRules, Rules, has_type_variables
from cardhall.engine.schemas import json_schema
from cardhall.plugins import BrokenGame, classes_in, game_entry_points
from cardhall.protocol.errors import NoSuchGame

RulesLike = AnyRules | type[AnyRules] | str | Path
"""Rules, their class, an installed game's id, or a rules file as `FILE.py` or `FILE.py:id`."""

log = logging.getLogger("cardhall")

_FILE = re.compile(r"(.+\.py)(?::([^:/\\]*))?", re.DOTALL)


class Registry:
    """Games by id and rules version."""

    def __init__(self, games: Iterable[RulesLike] = ()) -> None:
        self._versions: dict[str, dict[int, AnyRules]] = {}
        for game in games:
            self.add(game)

    def add(self, game: RulesLike) -> None:
        for rules in _load(game):
            self._versions.setdefault(rules.id, {})[rules.rules_version] = rules

    def get(self, game: str, version: int | None = None) -> AnyRules:
        """That version of a game, or else the newest."""
        versions = self._versions.get(game)
        if not versions:
            known = ", ".join(self._versions)
            raise NoSuchGame(f"There is no game {game[:64]!r}. The games are: {known}.")
        if version is not None and version not in versions:
            raise NoSuchGame(f"Version {version} of the rules of {game} is not installed.")
        return versions[max(versions) if version is None else version]

    def __iter__(self) -> Iterator[AnyRules]:
        """The newest version of each game."""
        return iter(sorted(map(self.get, self._versions), key=lambda rules: (rules.shelf, rules.id)))


@cache
def installed_games() -> tuple[AnyRules, ...]:
    """Every game with an entry point. One that fails to load is logged by name and left out."""
    games: dict[tuple[str, int], AnyRules] = {}
    packages: dict[str, str] = {}
    for entry in game_entry_points():
        try:
            rules = _checked(entry.load())
            package, key = entry.module.partition(".")[0], (rules.id, rules.rules_version)
            if packages.setdefault(rules.id, package) != package or games.setdefault(key, rules) is not rules:
                raise BrokenGame(f"another game already has the id {rules.id!r}")
        except (Exception, SystemExit) as error:
            log.error("The game %r (%s) failed to load and is left out: %r", entry.name, entry.value, error)
    return tuple(games.values())


def find_rules(game: RulesLike) -> AnyRules:
    """The newest rules that `game` stands for."""
    versions = _load(game)
    if len({rules.id for rules in versions}) > 1:
        raise BrokenGame(
            f"{game} defines several games: {_ids(versions)}. Choose one, as in {game}:{versions[0].id}"
        )
    return max(versions, key=lambda rules: rules.rules_version)


def names_a_file(game: str) -> bool:
    return _FILE.fullmatch(game) is not None


def _ids(games: list[AnyRules]) -> str:
    return ", ".join(dict.fromkeys(rules.id for rules in games))


def _load(game: RulesLike) -> list[AnyRules]:
    if isinstance(game, Path) or (isinstance(game, str) and names_a_file(game)):
        file, chosen = named.groups() if (named := _FILE.fullmatch(str(game))) else (game, None)
        defined = _load_file(Path(file).resolve())
        if not (versions := [rules for rules in defined if chosen in (None, rules.id)]):
            raise BrokenGame(f"{file} defines no game {chosen!r}. Its games are: {_ids(defined)}.")
        return versions
    if isinstance(game, str):
        versions = [rules for rules in installed_games() if rules.id == game]
        return versions or [Registry(installed_games()).get(game)]
    return [_checked(game)]


@cache
def _load_file(path: Path) -> list[AnyRules]:
    games = [_checked(kind) for kind in classes_in(path) if issubclass(kind, Rules) and hasattr(kind, "id")]
    if not games:
        raise BrokenGame(f"{path} defines no subclass of cardhall.engine.Rules with an `id`.")
    return games


def _checked(game: object) -> AnyRules:
    kind = game if isinstance(game, type) else type(game)
    if not issubclass(kind, Rules):
        raise BrokenGame(f"{game!r} is not a subclass of cardhall.engine.Rules.")
    try:
        rules: AnyRules = game if isinstance(game, Rules) else kind()
        _check_declaration(kind, rules)
    except Exception as error:
        raise BrokenGame(f"{kind.__name__} is not a usable game: {error}") from error
    return rules


_DECLARED_TYPES: dict[str, type] = {
    **dict.fromkeys(["title", "summary"], str),
    **dict.fromkeys(["min_seats", "max_seats", "rules_version", "shelf"], int),
    "realtime": bool,
    "bots": Mapping,
    "commands": Mapping,
}
_declarations_checked: set[type] = set()


def _check_declaration(kind: type, rules: AnyRules) -> None:
    if kind in _declarations_checked:
        return
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", rules.id):
        raise ValueError("an `id` is 1 to 40 lower-case letters, digits and hyphens")
    if not rules.title or not 1 <= rules.min_seats <= rules.max_seats:
        raise ValueError("it needs a `title`, and 1 <= min_seats <= max_seats")
    # Every game's outline goes into one list, and its table is mounted as the server starts.
    for name, expected in _DECLARED_TYPES.items():
        if not isinstance(getattr(rules, name), expected):
            raise ValueError(f"its `{name}` is not of type {expected.__name__}")
    if rules.usual_seats is not None and rules.usual_seats not in range(rules.min_seats, rules.max_seats + 1):
        raise ValueError("its `usual_seats` is not from `min_seats` to `max_seats`")
    if rules.minutes is not None and not (type(rules.minutes) is int and rules.minutes > 0):
        raise ValueError("its `minutes` is not a whole number above zero")
    table = rules.table_module
    if table is not None and not (isinstance(table, Path) and table.is_file()):
        raise ValueError(f"its `table_module`, {table!r}, is not the Path of a file")
    if has_type_variables(rules.move_type) or has_type_variables(rules.options_type):
        raise ValueError("name its types, as in Rules[MyState, MyMove, Options]")
    json_schema(rules.move_type)
    json_schema(rules.options_type)
    parse_options(rules, {})
    _declarations_checked.add(kind)
