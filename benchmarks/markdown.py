"""Prints results as Markdown tables, in the format of docs/figures.md."""


def print_table_header(*column_names: str) -> None:
    """Print the row of `column_names` and the delimiter row."""
    print_table_row(*column_names)
    print_table_row(*["---"] * len(column_names))


def print_table_row(*cells: str) -> None:
    """Print one row of `cells`, unbuffered because the next row may take minutes."""
    print(f"| {' | '.join(cells)} |", flush=True)
