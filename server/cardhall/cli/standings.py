"""A tournament's state, for a terminal."""

from cardhall.cli.output import printable
from cardhall.client import Address, Json


def print_standings(state: Json, address: Address) -> None:
    settings = state["settings"]
    kind = f"{settings['game']}, {'Swiss' if settings['format'] == 'swiss' else 'round robin'}"
    stage = f"round {state['round']} of {state['rounds']}" if state["round"] else ""
    title = f"{printable(state['title'])}: " if state["title"] else ""
    print(f"{title}{kind}, {state['status']}{', ' * bool(stage)}{stage}")
    heads = ["Rank", "Points", "Games", *(each["title"] for each in state["tie_breaks"]), "Entrant"]
    print(*heads, "Name", sep="  ")
    for row in state["standings"]:
        figures = [row["rank"], row["points"], row["games"], *row["tie_breaks"], row["entrant"]]
        cells = [f"{round(figure, 2):{len(head)}g}" for figure, head in zip(figures, heads, strict=True)]
        note = "" if row["status"] == "active" else f" [{row['status'].replace('_', ' ')}]"
        print(*cells, printable(row["name"]) + note, sep="  ")
    names = {row["entrant"]: printable(row["name"]) for row in state["standings"]}
    for table in state["pairings"][-1]["tables"] if state["pairings"] else ():
        if table["status"] in ("waiting", "playing"):
            company = ", ".join(names[entrant] for entrant in dict.fromkeys(table["entrants"]))
            print(
                f"Table {table['table']}, {table['status']}: {address.invite_link(table['room'])}  {company}"
            )
