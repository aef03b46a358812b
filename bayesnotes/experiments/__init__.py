"""Fair experiments: splits, tuning, comparison, and the wine study on top of them."""
