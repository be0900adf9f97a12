"""The bar chart of CPU a move."""

from html import escape

LABELS = {
    "cardhall": "cardhall",
    "cardhall-json": "cardhall, JSON",
    "cardhall-turnover": "cardhall, with new rooms",
    "colyseus": "Colyseus",
}
WIDTH, TOP, ROW, LEFT, LONGEST = 600, 48, 30, 196, 328
OURS, THEIRS = "#1f7a5a", "#8b949e"


def bar_chart(costs):
    """It brings its own background: an image cannot know the colours of the page that shows it."""
    height, title = TOP + ROW * len(costs) + 10, "Server CPU for a move, in µs (less is better)"
    bars = sorted((cost, LABELS.get(name, name)) for name, cost in costs.items())
    described = escape(f"{title}: " + "; ".join(f"{label} {cost:.0f}" for cost, label in bars))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
        f' height="{height}" role="img" font-family="system-ui, sans-serif" font-size="14" fill="#1f2328">',
        f"<title>{described}</title>",
        f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="8"'
        ' fill="#fff" stroke="#d0d7de"/>',
        f'<text x="16" y="29" font-weight="600">{title}</text>',
    ]
    for number, (cost, label) in enumerate(bars):
        top, length = TOP + ROW * number, LONGEST * cost / bars[-1][0]
        colour = OURS if label.startswith("cardhall") else THEIRS
        lines += [
            f'<text x="{LEFT - 10}" y="{top + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LEFT}" y="{top}" width="{length:.1f}" height="20" rx="2" fill="{colour}"/>',
            f'<text x="{LEFT + length + 8:.1f}" y="{top + 15}">{cost:,.0f}</text>',
        ]
    return "\n".join([*lines, "</svg>", ""])
