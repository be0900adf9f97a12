"""The benchmark's table."""

from statistics import median

HEADINGS = ["CPU µs/move", "range", "moves/s", "core busy", "p50 ms", "p99 ms", "bytes/move"]


def summary(runs):
    """`runs` holds each server's figures, round by round. The first server is compared with the others."""
    lines = [_line("", HEADINGS), *(_line(name, _cells(figures)) for name, figures in runs.items()), ""]
    ours, *others = runs
    for other in others:
        # Within a round the two ran back to back, so a slow spell of the machine mostly cancels out.
        pairs = zip(runs[ours], runs[other], strict=True)
        ratio = median(mine["cpu_us_per_move"] / theirs["cpu_us_per_move"] for mine, theirs in pairs)
        lines.append(f"{ours} takes {ratio:.2f} times the CPU a move of {other}.")
    return "\n".join(lines)


def _cells(figures):
    def middle(name):
        return median(run[name] for run in figures)

    cpu = [run["cpu_us_per_move"] for run in figures]
    busy = median(run["cpu_us_per_move"] * run["moves_per_s"] / 1e6 for run in figures)
    return [
        f"{median(cpu):.0f}",
        f"{min(cpu):.0f}-{max(cpu):.0f}",
        f"{middle('moves_per_s'):.0f}",
        f"{busy:.0%}",
        f"{middle('p50_ms'):.1f}",
        f"{middle('p99_ms'):.1f}",
        f"{middle('bytes_per_move'):.0f}",
    ]


def _line(name, cells):
    return f"{name:<18}" + "".join(f"{cell:>12}" for cell in cells)
