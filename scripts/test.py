"""Install what the tests need, and run them. Arguments are passed on to pytest."""

import sys

from environment import become, install

install("test")
become("pytest", sys.argv[1:])
