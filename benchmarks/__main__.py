"""Race clew against its peers on seeded inputs, check that the answers agree, and print ratios.

The peers come from `pip install --group peers`. One that is missing is reported as missing.
"""

import argparse
import re
from pathlib import Path

from benchmarks import chores, edits, grids, maps, memory, race, rules, scaling, terrain


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("maps", nargs="?", type=Path, help="a folder of Moving AI maps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="REGEX", help="the jobs to run")
    parser.add_argument("--scaling", action="store_true", help="time every call, with no peers")
    options = parser.parse_args()
    wanted = re.compile(options.only).search
    if options.scaling:
        heading, rows = scaling.HEADING, scaling.rows(wanted)
    else:
        jobs = terrain.jobs(options.seed) | rules.jobs(options.seed) | edits.jobs(options.seed)
        jobs |= grids.jobs(options.seed) | memory.jobs(options.seed) | chores.jobs(options.seed)
        if options.maps:
            jobs |= maps.jobs(options.maps, options.seed)
        heading, rows = race.HEADING, (row for job in jobs if wanted(job) for row in jobs[job]())
    print(heading)
    for row in rows:
        print(row, flush=True)


if __name__ == "__main__":
    main()
