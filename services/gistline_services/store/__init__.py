"""The state file: what must survive a restart of `serve` or `watch`."""
