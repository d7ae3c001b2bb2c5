"""`python -m lsq_fn`."""

import sys

from lsq_fn.shell.command import main

if __name__ == "__main__":
    sys.exit(main())
