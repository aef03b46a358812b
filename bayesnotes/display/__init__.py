"""Rounding, tables and plots. Takes plain pandas objects and knows no model."""
