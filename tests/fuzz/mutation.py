"""Small damage to a sound document, which reaches further than random bytes do."""

from copy import deepcopy

AWKWARD = [
    *(None, True, False, 0, 1, 2, -1, 64, 10_000, 2**53 - 1, 2**63, 2**64, 10**400, 0.5, 1e308, float("nan")),
    *("", " ", "\0", "\ud800", "x" * 2000, "AS", "c01", "wild", "p_North", "easy"),
    *("create", "move", "expire", "timeout", "start", "abort", "leave", "take_back", "rematch", "chat"),
    *([], [[]], [None], {}, {"type": None}, {"type": []}, [{"type": "deal"}], [{"type": "expire", "t": 1}]),
]
FIELDS = [
    "opening",
    "clock",
    "kept",
    "bots",
    "rated",
    "quick",
    "seat",
    "name",
    "move",
    "seen",
    "next_room",
    "",
]


def mutated(document, rng):
    """A copy with one value replaced, removed, added or taken from elsewhere."""
    root = [deepcopy(document)]
    box, key = _somewhere(root, rng)
    other_box, other_key = _somewhere(root, rng)
    value = deepcopy(rng.choice(AWKWARD) if rng.random() < 0.8 else other_box[other_key])
    way = rng.random()
    if way < 0.15 and box is not root:
        del box[key]
    elif way < 0.35 and isinstance(box, dict):
        box[rng.choice(FIELDS)] = value
    else:
        box[key] = value
    return root[0]


def _somewhere(root, rng):
    box, key = root, 0
    while isinstance(inner := box[key], dict | list) and inner and rng.random() < 0.92:
        if isinstance(inner, list):
            # The first entry of a record sets the scene for all the others.
            box, key = inner, 0 if rng.random() < 0.3 else rng.randrange(len(inner))
        else:
            weights = [8 if name in ("entries", "command", "move") else 1 for name in inner]
            box, key = inner, rng.choices(list(inner), weights)[0]
    return box, key
