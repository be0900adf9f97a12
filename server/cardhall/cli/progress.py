"""The bar that long commands show."""

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, ProgressColumn


def progress_bar(*columns: ProgressColumn) -> Progress:
    """On standard error, only at a terminal, and gone once done. By default it counts what is finished."""
    console = Console(stderr=True)
    columns = columns or (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
