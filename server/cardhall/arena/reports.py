"""A contest's results as lines of text, and as CSV."""

import csv
from collections.abc import Sequence
from typing import TextIO

from rich.cells import cell_len

from cardhall.arena.match import GameResult
from cardhall.arena.results import Results
from cardhall.csv_sheets.formulas import inert

_SHARE_SPAN = "{:.1%} - {:.1%}"


def text_report(results: Results, games: Sequence[GameResult]) -> list[str]:
    standings = [("Bot", "Rating", "95% interval", "Games", "Win rate", "95% interval", "Forfeits")] + [
        (
            each.bot,
            f"{each.rating:.1f}",
            "{:.1f} - {:.1f}".format(*each.rating_interval),
            str(each.games),
            f"{each.win_rate:.1%}",
            _SHARE_SPAN.format(*each.win_interval),
            str(each.forfeits),
        )
        for each in results.standings
    ]
    pairings = [("Pair", "Won", "Drawn", "Lost", "Score", "95% interval")] + [
        (
            f"{each.bot} v {each.opponent}",
            str(each.wins),
            str(each.draws),
            str(each.losses),
            f"{each.score:.1%}",
            _SHARE_SPAN.format(*each.interval),
        )
        for each in results.pairings
    ]
    lines = ["", *_columns(standings), "", *_columns(pairings), *_forfeits(games)]
    if cut_short := sum(game.outcome.reason == "abort" for game in games):
        lines += ["", f"Games stopped at --max-moves, and counted as draws: {cut_short}"]
    return lines


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([name + " " * (widths[0] - cell_len(name)), *map(str.rjust, figures, widths[1:])])
        for name, *figures in rows
    ]


def _forfeits(games: Sequence[GameResult]) -> list[str]:
    """The first of each kind for each bot, with how many there were."""
    alike: dict[tuple[str, str], dict[int, str]] = {}
    for game in games:
        for forfeit in game.forfeits:
            told = f"game {game.number} (seed {game.seed}, seat {forfeit.seat}) it {forfeit.message}"
            alike.setdefault((game.bots[forfeit.seat], forfeit.kind), {}).setdefault(game.number, told)
    lines = []
    for (bot, kind), by_game in alike.items():
        count = f"{len(by_game)} games" if len(by_game) > 1 else "1 game"
        lines += ["", f"{bot} forfeited {count} ({kind}).", f"  In {by_game[min(by_game)]}"]
    return lines


def write_csv(games: Sequence[GameResult], file: TextIO) -> None:
    """A row for each seat of each game."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(("game", "seed", "seat", "bot", "rank", "score", "won", "moves", "reason", "forfeit"))
    for game in games:
        outcome, forfeits = game.outcome, {each.seat: each.kind for each in game.forfeits}
        for seat, bot in enumerate(game.bots):
            result = (outcome.ranks[seat], outcome.scores[seat], int(seat in outcome.winners), game.moves)
            row = (game.number, game.seed, seat, bot, *result, outcome.reason, forfeits.get(seat, ""))
            writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)


def _as_text(cell: str) -> str:
    """So that a spreadsheet cannot take it for a formula, nor a terminal for a command."""
    return inert("".join(letter if letter.isprintable() else " " for letter in cell))
