"""Turning the notebooks into pages, a PDF, student copies and graders. Not installed."""
