"""Install Rollwright if need be, and run it. Arguments are passed on to `rollwright`."""

import sys

from environment import become, install

install("demo")
become("bot", sys.argv[1:])
