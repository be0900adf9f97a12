"""The columns of a spreadsheet of gem cards."""

from collections.abc import Iterable
from typing import Any

from cardhall.engine.sheet_rows import Column, Row, folded, quoted
from cardhall.engine.sheets import CardSheet
from cardhall.games.gems.card import TIERS
from cardhall.games.gems.colors import COLORS, NAMES
from cardhall.games.gems.options import ID_LENGTH, MOST_CARDS, MOST_OF_A_FIGURE
from cardhall.games.gems.standard import CARDS

_COLOR_CALLED = {folded(word): color for color in COLORS for word in (color, NAMES[color])}
_COLOR_CHOICES = ", ".join(f"{NAMES[color]} ({color})" for color in COLORS)


def _cost_column(color: str) -> Column:
    forms = ("{}", "cost {}", "{} cost", "{} gems")
    return Column(NAMES[color], tuple(form.format(word) for form in forms for word in (color, NAMES[color])))


def _cards_from(rows: Iterable[Row]) -> list[dict[str, Any]]:
    cards: list[dict[str, Any]] = []
    row_of: dict[str, int] = {}
    for row in rows:
        if len(cards) == MOST_CARDS:
            row.refuse(f"a set has at most {MOST_CARDS} cards, and this is one more.")
        card = _card(row, usual_id=f"c{len(cards) + 1:02}")
        if (first := row_of.setdefault(card["id"], row.number)) != row.number:
            row.refuse(f"the id {quoted(card['id'])} is already used in row {first}.")
        cards.append(card)
    return cards


def _card(row: Row, usual_id: str) -> dict[str, Any]:
    card_id = " ".join(row.cells.get("id", usual_id).split())
    if not 1 <= len(card_id) <= ID_LENGTH or not card_id.isprintable():
        row.refuse_cell("id", f"1 to {ID_LENGTH} printable characters")
    if "\N{REPLACEMENT CHARACTER}" in card_id:
        row.refuse("the id has letters that were lost in saving. Save the sheet as CSV UTF-8.")
    tier = row.whole_number("tier", TIERS[0], TIERS[-1])
    if (color := _COLOR_CALLED.get(folded(row.cells["color"]))) is None:
        row.refuse_cell("color", f"one of {_COLOR_CHOICES}")
    points = row.whole_number("points", 0, MOST_OF_A_FIGURE)
    cost = {each: row.whole_number(NAMES[each], 0, MOST_OF_A_FIGURE) for each in COLORS}
    # Someone who writes zeros out did not leave the last cells blank: one is missing, and we can't say which.
    if row.cut_short and any(row.cells[NAMES[each]] and not cost[each] for each in COLORS):
        row.refuse("it has fewer cells than the header, so its figures may be in the wrong columns.")
    cost = {each: count for each, count in cost.items() if count}
    return {"id": card_id, "tier": tier, "color": color, "points": points, "cost": cost}


SHEET = CardSheet(
    columns=(
        Column("id", ("card id",), required=False),
        Column("tier", ("level",)),
        Column("color", ("colour", "card color", "card colour", "bonus")),
        Column("points", ("point", "pts", "vp", "victory points", "prestige")),
        *map(_cost_column, COLORS),
    ),
    cards_from=_cards_from,
    standard=[
        (card.id, card.tier, NAMES[card.color], card.points, *(card.cost[color] for color in COLORS))
        for card in CARDS
    ],
)
