"""The program that confines a shell. It runs in a new interpreter, because a sandbox cannot be lifted.

Each step waits for it, so its modules import nothing but each other and a few parts of the standard library.
"""
