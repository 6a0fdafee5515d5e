"""The immutable values that pass between packages. They define the stored format."""
