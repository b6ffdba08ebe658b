"""What both engines share: transactions, the ledger and whose turn it is."""
