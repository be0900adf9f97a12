"""`cardhall review`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from cardhall.bots.review import reviewing
from cardhall.cli.game_files import GameFiles, games_with
from cardhall.cli.output import printable
from cardhall.cli.progress import progress_bar
from cardhall.cli.record_file import opened_record
from cardhall.engine import Registry
from cardhall.layout.words import counted
from cardhall.protocol.encodings import JSON
from cardhall.protocol.reviews import Review

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60


def review(
    file: Annotated[Path, typer.Argument(help="A record, as downloaded from a finished room.")],
    game: GameFiles = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Show where a game was won: the chances, the costliest moves, and the luck."""
    with opened_record(file) as record, progress_bar() as bar:
        task = bar.add_task("Reviewing", total=None)
        for news in reviewing(record, Registry(games_with(game))):
            if not isinstance(news, Review):
                bar.update(task, completed=news.done, total=news.moves)
    assert isinstance(news, Review)
    if as_json:
        print(JSON.encode(news).decode())
        return
    for line in _report(news, [sitter.name if sitter else "" for sitter in record.seats]):
        print(printable(line))


def _report(review: Review, names: list[str]) -> Iterator[str]:
    width, last = max(map(len, names)), len(review.points) - 1
    shown = sorted({round(last * n / (_CHART_WIDTH - 1)) for n in range(_CHART_WIDTH)})
    yield "Chance of winning, from the deal to the end:"
    for seat, name in enumerate(names):
        chances = [review.points[place].chances[seat] for place in shown]
        bars = "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)
        yield f"  {name:<{width}}  {chances[0]:4.0%} {bars} {chances[-1]:.0%}"
    yield ""
    yield "Skill and luck, in points of that chance:"
    for name, summary in zip(names, review.seats, strict=True):
        yield (
            f"  {name:<{width}}  {counted(summary.mistakes, 'mistake')}"
            f" in {counted(summary.moves, 'choice')};"
            f" {100 * summary.lost:.0f} lost by moves, {round(100 * summary.luck):+} from the cards"
        )
    number = {point.seq: place for place, point in enumerate(review.points, start=1)}
    yield ""
    yield "The moves that cost most:" if review.mistakes else "No move cost much."
    for mistake in review.mistakes:
        yield f"  Move {number[mistake.before]}, by {names[mistake.seat]}, cost {100 * mistake.cost:.0f}."
        yield f"    Played: {mistake.played.words} ({mistake.played.chance:.0%})"
        yield f"    Better: {mistake.better.words} ({mistake.better.chance:.0%})"
    if review.luck:
        yield ""
        yield "The largest turns of luck:"
    for swing in review.luck:
        move = max(place for seq, place in number.items() if seq < swing.seq)
        gain, name = max(zip(swing.change, names, strict=True))
        yield f"  After move {move}, the cards gave {name} {100 * gain:.0f}."
