"""A site's own name, colours and way home, checked once and then safe to put in a page."""

import re
from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from cardhall.protocol.errors import BadRequest
from cardhall.protocol.messages import clean_name

Rgb = tuple[float, float, float]

FELT, ACCENT = "#17605c", "#e2b457"
_FELT_SHADES = {"felt": (FELT, "#103f3e"), "felt-deep": ("#0d403e", "#092829")}
_ACCENT_TEXT = ("#7d5709", "#e9c274")
_TINTED_AT_NIGHT = {
    "bg": ("#f4eee1", "#121a1b"),
    "surface": ("#fcf8ef", "#1a2526"),
    "surface-raised": ("#ffffff", "#243233"),
    "line": ("#dcd2bc", "#364747"),
    "line-strong": ("#8d8672", "#6d807e"),
}
"""All of these are theme.css's, by day and by night."""
_NIGHT_SATURATION = 0.15


@dataclass(frozen=True)
class Branding:
    """The felt is darkened and the accent lightened as far as it takes to keep the page's own contrast."""

    name: str = "cardhall"
    felt: str | None = None
    accent: str | None = None
    home_url: str | None = None

    def __post_init__(self) -> None:
        try:
            clean_name(self.name)
        except BadRequest as refusal:
            raise BadRequest(f"The site's name will not do. {refusal.message}") from None
        for what, colour in (("felt", self.felt), ("accent", self.accent)):
            if colour is not None and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", colour):
                raise BadRequest(f"The {what}'s colour is written like {FELT}, not {colour!r}.")
        if self.home_url is not None:
            check_link(self.home_url, "The link home")

    def felt_like(self, standard: str) -> str:
        """The felt's colour in place of one of the standard felt's shades."""
        if self.felt is None:
            return standard
        return _shade(self.felt, _luminance(standard) * min(1, _luminance(self.felt) / _luminance(FELT)))

    @property
    def readable_accent(self) -> str:
        return (
            _shade(self.accent, max(_luminance(self.accent), _luminance(ACCENT))) if self.accent else ACCENT
        )

    @cached_property
    def stylesheet(self) -> str:
        """What replaces theme.css's colours. It is empty if none do."""
        themed: dict[str, list[str]] = {}
        plain: dict[str, str] = {}
        if self.felt:
            themed |= {name: list(map(self.felt_like, both)) for name, both in _FELT_SHADES.items()}
            for name, (day, night) in _TINTED_AT_NIGHT.items():
                themed[name] = [day, _shade(self.felt, _luminance(night), _NIGHT_SATURATION)]
        if self.accent:
            accent = self.readable_accent
            themed["accent-text"] = [_shade(self.accent, _luminance(each)) for each in _ACCENT_TEXT]
            plain["accent-rgb"] = " ".join(map(str, bytes.fromhex(accent[1:])))
            plain["accent-edge"] = _shade(accent, _luminance(accent) * 0.6)
        plain |= {name: f"var(--day, {day}) var(--night, {night})" for name, (day, night) in themed.items()}
        lines = "".join(f"  --{name}: {value};\n" for name, value in plain.items())
        return lines and f":root {{\n{lines}}}\n"


def check_link(url: str, what: str) -> None:
    """A browser would run a `javascript:` address, and reads `//` or `/\\` as another host."""
    if not (re.fullmatch(r"(https?://|/)(?![/\\])[^\x00-\x20\x7f\\]*", url) and _has_a_place(url)):
        raise BadRequest(f"{what} is a path from the root, or an http or https address, not {url!r}.")


def _has_a_place(url: str) -> bool:
    try:
        return url.startswith("/") or bool(urlsplit(url).hostname)
    except ValueError:
        return False


def _rgb(colour: str) -> Rgb:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


def _luminance(colour: str | Rgb) -> float:
    """As WCAG defines it. Contrast depends on nothing else."""
    parts = _rgb(colour) if isinstance(colour, str) else colour
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _shade(colour: str, luminance: float, most_saturation: float = 1) -> str:
    """The same hue, at that luminance."""
    hue, _, saturation = rgb_to_hls(*_rgb(colour))
    low, high = 0.0, 1.0
    for _ in range(20):
        lightness = (low + high) / 2
        shade = hls_to_rgb(hue, lightness, min(saturation, most_saturation))
        low, high = (lightness, high) if _luminance(shade) < luminance else (low, lightness)
    return "#" + bytes(round(part * 255) for part in shade).hex()
