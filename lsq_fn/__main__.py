"""`python -m lsq_fn`."""

import sys

from lsq_fn.cli import main

if __name__ == "__main__":
    sys.exit(main())
