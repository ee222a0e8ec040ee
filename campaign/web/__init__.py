"""The table: the pages that `myriad serve` gives to players and facilitators."""
