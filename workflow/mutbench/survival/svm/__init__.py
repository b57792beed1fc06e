"""The sparse survival SVM and its solver."""
