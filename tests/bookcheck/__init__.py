"""The checks that keep every number of the book verified. See the appendix on verification."""
