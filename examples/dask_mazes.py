"""Generate and solve many mazes on a Dask cluster. Only seeds go out, and lengths come back."""

from statistics import mean

from dask.distributed import Client

import clew


def lengths(seeds: range, method: str) -> list[int]:
    return [clew.solve(clew.generate(50, 50, method=method, seed=seed)).steps for seed in seeds]


if __name__ == "__main__":
    with Client(n_workers=2, dashboard_address=None) as client:  # or Client("tcp://scheduler:8786")
        for method in "backtracker", "prim", "wilson":
            tasks = client.map(lengths, [range(i, 1000, 10) for i in range(10)], method=method)
            steps = [length for part in client.gather(tasks) for length in part]
            print(f"{method}: {len(steps)} mazes, {mean(steps):.1f} steps on average")
