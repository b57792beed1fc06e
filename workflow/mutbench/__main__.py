"""`python -m mutbench` is the `mutbench` command."""

import sys

from mutbench.cli.main import main

sys.exit(main())
