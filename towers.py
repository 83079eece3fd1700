"""Start Towers. Any Python can parse this file, so that one that is too old gets a clear line."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(
            "Towers needs Python 3.10 or newer, and this is "
            + sys.version.split()[0]
            + ". Get one from python.org or your system's packages."
        )
    from towers.cli import main

    sys.exit(main())
