"""Measures speed: `python tests/benchmarks/run.py [--slow] [NAME ...]`.

Each parts/NAME.py has a function `run(bench)`, which gets a `Bench`.
"""

import argparse
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent))


def main():
    from tests.benchmarks.bench import Bench

    names = sorted(path.stem for path in HERE.glob("parts/*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of: {', '.join(names)}")
    parser.add_argument("--slow", action="store_true", help="browser at 1/4 speed, 20 Mbit/s")
    parser.add_argument("--repeat", type=int, default=9, help="cold starts per median")
    options = parser.parse_args()
    if unknown := set(options.names) - set(names):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with Bench(options.slow, options.repeat) as bench:
        for name in options.names or names:
            print(f"\n{name}")
            import_module(f"tests.benchmarks.parts.{name}").run(bench)
    sys.exit(f"\nOver the limit: {'; '.join(bench.missed)}" if bench.missed else 0)


if __name__ == "__main__":
    main()
