"""A gem table as a player meets it: pieces to press, and a sensible next move."""

from playwright.sync_api import expect

COLORS = "WBGRY"
KINDS = [*COLORS, "wild"]


def card(name, color="B", points=0, tier=1, **cost):
    return {"id": name, "tier": tier, "color": color, "points": points, "cost": cost}


def position(cards, *gems, **options):
    """Options that deal these cards in order, and give these gems by seat."""
    decks = [[each["id"] for each in cards if each["tier"] == tier] for tier in (1, 2, 3)]
    setup = {"decks": decks, **({"gems": list(gems)} if gems else {}), **options.pop("setup", {})}
    return {"cards": cards, "setup": setup, **options}


def greedy_move(state, cards):
    """Buys the best card on offer, or else takes gems toward the nearest one."""
    player = state["view"]["players"][state["seat"]]
    if buys := [move for move in state["legal"] if move["type"] == "buy"]:
        return max(buys, key=lambda move: cards[move["card"]]["points"])

    def distance(move):
        sign = -1 if move["type"] == "give_back" else 1
        held = {c: player["gems"][c] + player["discounts"][c] + sign * move["gems"].get(c, 0) for c in COLORS}
        market = [cards[each] for row in state["view"]["market"] for each in row if each]
        return min(sum(max(0, count - held[c]) for c, count in each["cost"].items()) for each in market)

    with_gems = [move for move in state["legal"] if "gems" in move]
    return min(with_gems, key=distance) if with_gems else state["legal"][0]


def presses(move):
    """The (action, value) of each button that makes a move, the confirming one last."""
    gems = [color for color, count in move.get("gems", {}).items() for _ in range(count)]
    match move:
        case {"type": "take"}:
            return [*(("pile", color) for color in gems), ("take", "")]
        case {"type": "give_back"}:
            return [*(("give", color) for color in gems), ("give-back", "")]
        case {"type": "noble"}:
            return [("noble", move["noble"]), ("welcome", "")]
        case {"card": chosen}:
            return [("card", chosen), (move["type"], "")]
        case {"tier": tier}:
            return [("deck", str(tier)), ("reserve", "")]
    return [("pass", "")]


class GemTable:
    def __init__(self, visitor, room):
        self.visitor, self.room = visitor, room
        self.page = visitor.open(room)
        self.bar = self.page.get_by_role("group", name="Your move")
        self.picked = self.page.locator(".gem-table [aria-pressed=true]")
        self.log = self.page.locator(".log")
        expect(self.bar).to_be_visible()

    def button(self, action, value=""):
        return self.page.locator(f'[data-action="{action}"][data-value="{value}"]')

    def click(self, *buttons):
        for each in buttons:
            self.button(*each).click()

    def play(self, move):
        self.click(*presses(move))

    def tab_to(self, action, value):
        wanted = self.button(action, value)
        for _ in range(80):
            if wanted.evaluate("button => button === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {action} {value}")

    def state(self):
        return self.visitor.state(self.room)

    def holdings(self):
        state = self.state()
        return state["view"]["players"][state["seat"]]

    def gems(self):
        return {color: count for color, count in self.holdings()["gems"].items() if count}

    def small_buttons(self):
        """The names of the table's visible buttons that are too small for a finger."""
        return self.page.locator(".gem-table button:visible").evaluate_all(
            "all => all.filter(b => Math.min(b.offsetWidth, b.offsetHeight) < 44).map(b => b.dataset.key)"
        )
