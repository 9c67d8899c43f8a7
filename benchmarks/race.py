"""A race: clew and its peers on the same trials, with their answers checked against each other."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from benchmarks.timing import best_times, brief

type Call = Callable[[], Any]


@dataclass
class Trial:
    """One input. `theirs` makes a peer's call, and `agree` compares our answer with a peer's."""

    ours: Call
    theirs: Callable[[str], Call]
    agree: Callable[[Any, Any], bool]
    queries: int = 1


class Row(NamedTuple):
    """A line of the table."""

    job: str
    ours: str
    peer: str
    ratio: float | None
    target: float | None

    def __str__(self) -> str:
        ratio = "" if self.ratio is None else f"{self.ratio:.{2 if self.ratio < 2 else 1}f}×"
        target = "" if self.target is None else f"{self.target:.2g}×"
        short = " (short)" if self.ratio and self.target and self.ratio < self.target else ""
        return f"| {self.job} | {self.ours} | {self.peer} | {ratio} | {target}{short} |"


type Jobs = dict[str, Callable[[], Iterable[Row]]]

HEADING = "| job | clew | fastest peer | ratio | aim |\n| --- | --- | --- | --- | --- |"


def race(job: str, target: float | None, peers: list[str], trials: Iterable[Trial]) -> Row:
    """Return the mean time of a query for clew and for the peer that is fastest over all trials."""
    totals = dict.fromkeys(["clew", *peers], 0.0)
    queries = 0
    for trial in trials:
        calls = {"clew": trial.ours}
        for peer in list(totals)[1:]:
            try:
                calls[peer] = trial.theirs(peer)
            except ModuleNotFoundError:
                del totals[peer]
                continue
            if not trial.agree(trial.ours(), calls[peer]()):
                raise SystemExit(f"{job}: clew and {peer} disagree")
        for name, seconds in zip(calls, best_times(list(calls.values())), strict=True):
            totals[name] += seconds
        queries += trial.queries
    ours = totals.pop("clew")
    notes = [f"{peer} missing" for peer in peers if peer not in totals]
    ratio = None
    if totals:
        fastest = min(totals, key=totals.__getitem__)
        notes.insert(0, f"{fastest} {brief(totals[fastest] / queries)}")
        ratio = totals[fastest] / ours
    return Row(job, brief(ours / queries), ", ".join(notes), ratio, target)
