"""The program behind Glob and Grep. It runs in the sandbox, so it sees what commands see, within their limits.

It takes a JSON request as its argument, and prints a JSON response. It selects the files itself, because no single
git command covers ignored, linked and nested directories, and `git grep` then searches them through a temporary index.

Its modules import only the standard library and each other, and are listed in `search._PROGRAM_MODULES`.
"""
