import sys

import pytest

from cardhall.client.bot import BadBot, load_bot


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def load(code, suffix=""):
        (tmp_path / "mine.py").write_text(code)
        return load_bot(f"{tmp_path / 'mine.py'}{suffix}")

    return load


@pytest.mark.parametrize(
    ("code", "suffix"),
    [
        ("def helper(s): return 0\ndef choose(s): return 1", ""),
        ("def choose(s): return 0\ndef other(s): return 1", ":other"),
        ("from os.path import join\ndef _helper(): pass\ndef anything(s): return 1", ""),
        ("def choose(s): return 1\nif __name__ == '__main__': raise SystemExit", ""),
    ],
)
def test_the_bot_is_the_function_named_or_choose_or_the_only_one(load, code, suffix):
    assert load(code, suffix)({}) == 1


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def a(s): pass\ndef b(s): pass", "no function `choose.*it has a, b"),
        ("def choose(): pass", "must take one argument"),
        ("\ndef choose(:", "not valid Python.*line 2"),
        ("\nimport no_such_thing", "ModuleNotFoundError.* at mine.py:2"),
    ],
)
def test_a_file_with_no_usable_bot_says_why(load, code, message):
    with pytest.raises(BadBot, match=message):
        load(code)
