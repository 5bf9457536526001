"""`make bench`: each figure beside its limit. docs/performance.md has the method.

Only counts, memory, and ratios within one run have a limit. Times depend on the machine, so
they are reported and not judged.

Name modules to run only those: `python -m tests.bench polling pages`.
"""

import compileall
import os
import platform
import sys
from importlib import import_module

MODULES = "commands", "polling", "months", "pages", "reader", "console"


def main(names):
    if unknown := set(names) - set(MODULES):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(MODULES)}.")
    # As an installer does. Compiling at every start would count as the product's time and memory.
    for package in ("daemon", "db", "parsers", "rules", "templates"):
        compileall.compile_dir(import_module(package).__path__[0], quiet=1)
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores\n")
    print("| Figure | Measured | At most | |\n|---|--:|--:|---|")
    missed = False
    for name in names or MODULES:
        for label, value, unit, limit in import_module(f"tests.bench.{name}").measure():
            verdict = "" if limit is None else "pass" if value <= limit else "MISS"
            missed |= verdict == "MISS"
            shown = (_shown(number, unit) for number in (value, limit))
            print("|", " | ".join([label, *shown, verdict]), "|", flush=True)
    sys.exit(int(missed))


def _shown(number, unit):
    if number is None:
        return ""
    return f"{number:,.0f} {unit}" if abs(number) >= 100 else f"{number:.3g} {unit}".strip()


if __name__ == "__main__":
    main(sys.argv[1:])
