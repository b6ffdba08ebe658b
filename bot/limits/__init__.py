"""Each server's share: rates, quotas and the workers."""
