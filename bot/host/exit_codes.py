"""The exit codes of `rollwright`. Starting again mends neither of these, so services must not."""

MISTAKE = 2
TOKEN_REFUSED = 3
