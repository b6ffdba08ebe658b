"""Install Rollwright if need be, and run it. Arguments are passed on to `rollwright`."""

import sys

from environment import become, install, names_postgres

install("demo")
if names_postgres(sys.argv[1:]):
    install("postgres")
become("bot", sys.argv[1:])
