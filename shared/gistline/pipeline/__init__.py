"""The stages, their table, the models that they are handed, and the runner in one process."""
