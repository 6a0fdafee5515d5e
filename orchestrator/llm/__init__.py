"""Model clients: wire formats, transport, prices and budgets."""
