"""The standings as a spreadsheet."""

import csv
import io

from cardhall.csv_sheets.formulas import inert
from cardhall.protocol.tournaments import TournamentState


def standings_csv(state: TournamentState) -> bytes:
    """With a byte-order mark, without which Excel takes UTF-8 for a local code page."""
    by_round: list[dict[int, float]] = []
    for round_ in state.pairings:
        by_round.append({bye.entrant: bye.points for bye in round_.byes})
        for table in round_.tables:
            if table.result and table.result.reason != "called_off":
                by_round[-1] |= zip(table.entrants, table.result.points, strict=True)
    text = io.StringIO()
    # Text is quoted, or a spreadsheet that splits at semicolons could find a formula inside a name.
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    titles = [each.title for each in state.tie_breaks] + [f"Round {each.round}" for each in state.pairings]
    sheet.writerow(["Rank", "Name", "Status", "Games", "Points", *titles])
    for row in state.standings:
        figures = [row.points, *row.tie_breaks, *(points.get(row.entrant) for points in by_round)]
        sheet.writerow([row.rank, inert(row.name), row.status, row.games, *map(_number, figures)])
    return text.getvalue().encode("utf-8-sig")


def _number(value: float | None) -> float | None:
    return value if value is None else int(value) if value == int(value) else round(value, 3)
