"""Data sets, quoted figures, and reading a student's file."""
