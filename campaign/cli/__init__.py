"""The `myriad` command: parse, call one method of `Campaign`, print."""
