"""The rows of the table of targets: a figure, its baseline from the same run, and the verdict."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str
    name: str = ""

    def __str__(self) -> str:
        number = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"{number} {self.unit}" + (f", {self.name}" if self.name else "")


@dataclass(frozen=True)
class Row:
    work: str
    own: str
    baseline: str = ""
    target: str = ""
    # None if there is no target, or the work was not done.
    met: bool | None = None


def faster(work: str, own: Figure, baseline: Figure, least: float | None) -> Row:
    """For times, or with a unit of "fps" for rates."""
    ratio = own.value / baseline.value if own.unit == "fps" else baseline.value / own.value
    row = (work, f"{own}: {ratio:.3g}× as fast", str(baseline))
    return Row(*row) if least is None else Row(*row, f"{least:g}×", ratio >= least)


def grows(work: str, own: Figure, baseline: Figure, most: float) -> Row:
    ratio = own.value / baseline.value
    return Row(work, f"{own}: {ratio:.3g}×", str(baseline), f"at most {most:g}×", ratio <= most)


def within(work: str, own: Figure, baseline: Figure | None, most: float) -> Row:
    return Row(work, str(own), str(baseline or ""), str(Figure(most, own.unit)), own.value <= most)


def print_table(rows: Iterable[Row]) -> None:
    print("| Work | Tuff | Baseline | Target | Met |\n" + "|---" * 5 + "|")
    for row in rows:
        verdict = {True: "Yes", False: "**No**", None: ""}[row.met]
        print(f"| {row.work} | {row.own} | {row.baseline} | {row.target} | {verdict} |", flush=True)
