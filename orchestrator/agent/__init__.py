"""The agent loop and its tools. This package depends on neither Redis nor runs."""
