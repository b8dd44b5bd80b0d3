"""`python -m agnostic_helpers` is the `agnostic` command."""

import sys

from .course.cli import main

sys.exit(main())
