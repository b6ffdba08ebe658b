"""What TLS a connection to PostgreSQL must have, and telling when it cannot be had."""

import os
import re
import ssl
from ipaddress import ip_address
from itertools import zip_longest

import certifi
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import PGconn

_OPTIONAL = ("disable", "allow", "prefer")
# A server that hangs up, as in "SSL SYSCALL error", may only be restarting.
_MISMATCH = re.compile(
    "certificate|private key|SSL error: (?!unexpected eof)|SSL was required|response to SSL"
    "|encryption required"
)


def required_mode(url: str) -> str | None:
    """The `sslmode` to add to a URL that has none and may lead to another machine."""
    if "sslmode" in conninfo_to_dict(url):
        return None
    options = _in_effect(url)
    places = zip_longest(options["hostaddr"].split(","), options["host"].split(","), fillvalue="")
    if all(_is_local(address or host) for address, host in places):
        return None
    # PGSSLMODE may be meant for another program, so it can only ask for more.
    return "require" if options["sslmode"] in _OPTIONAL else options["sslmode"]


def offer_system_certificates(url: str) -> None:
    """For `sslrootcert=system`: the OpenSSL in psycopg's binary build has none of its own."""
    if _in_effect(url)["sslrootcert"] == "system":
        found = ssl.get_default_verify_paths().cafile
        os.environ.setdefault("SSL_CERT_FILE", found or certifi.where())


def mismatch(error: Exception) -> str | None:
    """The line of an error that says why TLS cannot work. Each address that was tried has one."""
    lines = str(error).splitlines()
    # What is in quotes is a name, which may hold any word.
    return next((one for one in lines if _MISMATCH.search(re.sub("\".*?\"|'.*?'", "", one))), None)


def _in_effect(url: str) -> dict[str, str]:
    """libpq's options, with what it takes from the PG* variables and a service file."""
    # It tells them only of a connection. A value that it refuses stops this one before it begins.
    unmade = PGconn.connect_start(make_conninfo(url, target_session_attrs="none").encode())
    return {one.keyword.decode(): os.fsdecode(one.val or b"") for one in unmade.info}


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        # With no host or with a folder, it is a socket.
        return host.lower() in ("", "localhost") or host.startswith(("/", "@"))
