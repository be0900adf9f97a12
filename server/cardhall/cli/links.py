"""The links that commands are given."""

from cardhall.cli.output import fail
from cardhall.client import Address


def tournament_link(link: str) -> str:
    """Ends the command with the cause unless it is a tournament's."""
    wanted = "a tournament's link, like http://host:8000/t/K7QF2M"
    if "/" not in link:
        fail(f"{link!r} is not {wanted}. A code alone does not say which server has it.")
    try:
        address = Address.parse(link)
    except ValueError as error:
        fail(str(error))
    if not address.tournament:
        found = "a room's link, and " if address.room else ""
        fail(f"{link!r} is {found}not {wanted}.")
    return link
