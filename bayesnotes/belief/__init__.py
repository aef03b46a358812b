"""Revising a belief: the Bayes table and Bayes' rule."""
