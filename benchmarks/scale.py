"""Whether the server's cost grows in proportion to its tables."""

from .load import real_server, run, show

_SECONDS = 15


async def main() -> dict[int, dict[str, float]]:
    results = {}
    for tables in (100, 300, 1000):
        figures = await real_server(tables, _SECONDS)
        show(f"{tables} tables", figures)
        wanted = ("cpu_us_a_move", "share_of_a_core", "p99_ms", "kb_per_table")
        results[tables] = {key: round(figures[key], 2) for key in wanted}
    return results


if __name__ == "__main__":
    run(main)
