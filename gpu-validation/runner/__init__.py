"""The gpu-validation runner. Standard library only: it travels inside each bundle."""
