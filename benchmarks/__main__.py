"""Prints every figure as a Markdown table: `python -m benchmarks [part of a name ...]`."""

import compileall
import sys
import tempfile
from pathlib import Path

from cenote.discover import modules_of
from tests.helpers import ROOT

from .harness import BENCHMARKS


def main(wanted: list[str]) -> None:
    modules_of("benchmarks")
    chosen = [name for name in BENCHMARKS if not wanted or any(part in name for part in wanted)]
    if not chosen:
        sys.exit(f"No such benchmark. There are: {', '.join(BENCHMARKS)}")
    compileall.compile_dir(ROOT / "app", quiet=1)  # As an installed package is.
    print("| benchmark | work | figure | target | met |\n|---|---|---|---|---|")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            for figure in BENCHMARKS[name](Path(folder)):
                value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
                met = {None: "", True: "yes", False: "**no**"}[figure.met]
                print(
                    f"| {name} | {figure.work} | {value} {figure.unit} | {figure.target} | {met} |",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:])
