"""Example scenarios, with the sample projects that they work on."""
