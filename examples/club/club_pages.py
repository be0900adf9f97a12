"""The club's own pages. Members choose their names, so every name is escaped."""

from html import escape

from club_books import Challenge
from starlette.responses import HTMLResponse

from cardhall.protocol.messages import Player

NAME, FELT, ACCENT = "The Card Club", "#6b2142", "#8fd3e8"

STYLE = f"""
:root {{ color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif; }}
body {{ margin: 0; }}
header {{ padding: 12px 16px; background: {FELT}; color: #fff; font: 700 1.3rem Georgia, serif; }}
main {{ max-width: 640px; margin: 0 auto; padding: 16px; overflow-wrap: anywhere; }}
h1 {{ margin: 0; font-size: 1.4rem; }}
h2 {{ margin: 32px 0 8px; font-size: 1.1rem; }}
form, .row {{ display: flex; flex-wrap: wrap; align-items: end; gap: 8px; }}
.row {{ align-items: center; min-height: 52px; }}
.row > :first-child, label {{ flex: 1 1 120px; }}
label {{ display: grid; gap: 4px; }}
input, select, button {{ box-sizing: border-box; width: 100%;
    min-height: 44px; padding: 0 12px; font: inherit; }}
button {{ width: auto; border: 0; border-radius: 8px; background: {ACCENT}; color: #111; font-weight: 600; }}
a {{ display: inline-block; padding: 11px 4px; white-space: nowrap; }}
th, td:first-child {{ white-space: nowrap; }}
table {{ width: 100%; border-collapse: collapse; }}
th, td {{ padding: 4px 8px 4px 0; border-bottom: 1px solid #8886; text-align: left; }}
"""


def page(body: str, status: int = 200) -> HTMLResponse:
    html = f"""<!doctype html><html lang="en"><meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>{NAME}</title><link rel="icon" href="/cards/static/art/icon.svg"><style>{STYLE}</style>
        <header>{NAME}</header><main>{body}</main>"""
    return HTMLResponse(html, status, {"Cache-Control": "no-store"})


def login(problem: str = "") -> HTMLResponse:
    body = f"""<h1>Log in</h1><p>This example has no passwords, so any name will do.</p>
        <form method="post"><label>Your name <input name="name" required maxlength="40" autofocus></label>
        <button>Log in</button></form><p role="alert">{escape(problem)}</p>"""
    return page(body, 400 if problem else 200)


def notice(text: str) -> HTMLResponse:
    return page(f'<p>{escape(text)}</p><a href="/">Back to the club</a>', 409)


def home(me: Player, members: list[Player], titles: dict[str, str], games: list[Challenge]) -> HTMLResponse:
    rivals = {member.player: member.name for member in members if member != me}
    open_games = [_open_game(each, titles, me) for each in games if each.reason is None]
    results = [_result(each, titles) for each in games if each.reason not in (None, "cancelled")]
    challenge = f"""<form method="post" action="/challenges">
        <label>Member {_choice("rival", rivals)}</label><label>Game {_choice("game", titles)}</label>
        <button>Challenge</button></form>"""
    table = f"<table><tr><th>Game<th>Players<th>Winner<td>{''.join(results)}</table>"
    return page(f"""<div class="row"><h1>Hello, {escape(me.name)}</h1>
        <form method="post" action="/logout"><button>Log out</button></form></div>
        <h2>Challenge someone</h2>
        {challenge if rivals else "<p>You are the only member. Log in under another name to add one.</p>"}
        <h2>Open games</h2>{"".join(open_games) or "<p>There are none.</p>"}
        <h2>Results</h2>{table if results else "<p>No game has finished yet.</p>"}""")


def _choice(name: str, labels: dict[str, str]) -> str:
    options = (f'<option value="{escape(value)}">{escape(label)}' for value, label in labels.items())
    return f'<select name="{name}">{"".join(options)}</select>'


def _pair(challenge: Challenge) -> str:
    return " and ".join(escape(player.name) for player in challenge.players)


def _open_game(challenge: Challenge, titles: dict[str, str], me: Player) -> str:
    mine, room = me in challenge.players, challenge.room
    call_off = f'<form method="post" action="/challenges/{room}/call-off"><button>Call off</button></form>'
    return f"""<div class="row"><span>{titles[challenge.game]}: {_pair(challenge)}</span>
        <a href="/cards/r/{room}">{"Play" if mine else "Watch"}</a>{call_off if mine else ""}</div>"""


def _result(challenge: Challenge, titles: dict[str, str]) -> str:
    winner = escape(challenge.winner.name) if challenge.winner else "A draw"
    replay = f'<a href="/cards/r/{challenge.room}?replay">Replay</a>'
    return f"<tr><td>{titles[challenge.game]}<td>{_pair(challenge)}<td>{winner}<td>{replay}"
