"""What a file of rules may hold, and what may lie beside it."""

import subprocess
import sys

import pytest
from msgspec import Struct

from cardhall.bots.worker import address_of
from cardhall.cards import Card
from cardhall.engine import BrokenGame, Game, Options, Registry, find_rules
from cardhall.engine.schemas import json_schema
from tests.plugins.playing import GAMES

SEALED = (GAMES / "sealed.py").read_text()
TWO_GAMES = SEALED + "\nclass Other(Sealed):\n    id = title = 'other'\n"
KING = Card.parse("KS")


def cardhall(folder, *words):
    command = [sys.executable, "-P", "-m", "cardhall", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


class Kitty(Struct, frozen=True):
    top: Card = KING


class WithCards(Options, frozen=True):
    trump: Card = KING
    wild: tuple[Card, ...] = (KING,)
    kitty: Kitty = Kitty()


def test_a_default_may_hold_cards():
    class Trumps(type(find_rules(GAMES / "sealed.py"))):
        pass

    Trumps.options_type = WithCards
    assert Game(Trumps).view(0)["options"] == {"trump": "KS", "wild": ["KS"], "kitty": {"top": "KS"}}
    schema = json_schema(WithCards)
    assert [each["default"] for each in schema["properties"].values()] == ["KS", ["KS"], {"top": "KS"}]
    assert schema["$defs"]["Kitty"]["properties"]["top"]["default"] == "KS"


def test_one_game_of_several_in_a_file_is_chosen_by_its_id(tmp_path):
    (file := tmp_path / "two.py").write_text(TWO_GAMES)
    with pytest.raises(BrokenGame, match=r"several games: sealed, other\. Choose one, as in .*two.py:sealed"):
        Game(file)
    with pytest.raises(BrokenGame, match=r"no game 'whist'\. Its games are: sealed, other"):
        Game(f"{file}:whist")
    assert Game(f"{file}:other").rules.id == "other"
    assert {rules.id for rules in Registry([file])} == {"sealed", "other"}


@pytest.mark.parametrize("command", ["check", "simulate"])
def test_a_command_plays_the_chosen_game_and_never_guesses(tmp_path, command):
    (tmp_path / "two.py").write_text(TWO_GAMES)
    assert "several games: sealed, other" in cardhall(tmp_path, command, "two.py").stderr
    assert cardhall(tmp_path, command, "two.py:other", "--games=1").returncode == 0


def test_a_file_imports_the_module_beside_it_in_a_bots_process_too(tmp_path):
    (tmp_path / "sealed_base.py").write_text(SEALED)
    (file := tmp_path / "two.py").write_text(
        "from sealed_base import Sealed\nclass A(Sealed):\n    id = 'a'\nclass B(Sealed):\n    id = 'b'\n"
    )
    address = address_of(find_rules(f"{file}:b"))
    worker = f"from cardhall.bots.worker import Address, rules_at; print(rules_at({address!r}).id)"
    assert subprocess.check_output([sys.executable, "-c", worker], text=True, timeout=60) == "b\n"


def test_a_game_never_gets_another_games_module_of_the_same_name(tmp_path):
    for name in ("north", "south"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "same_name.py").write_text(SEALED)
        (tmp_path / name / f"{name}_base.py").write_text("from same_name import Sealed")
        (tmp_path / name / "game.py").write_text(f"from {name}_base import *\nclass Own(Sealed): ...")
    find_rules(tmp_path / "north/game.py")
    with pytest.raises(BrokenGame, match=r"south.same_name\.py has the same name as .*north.same_name"):
        find_rules(tmp_path / "south/game.py")
