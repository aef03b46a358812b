"""The naive Bayes classifier: the Bayes table with one likelihood per feature."""
