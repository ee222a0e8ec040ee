"""Characters, Assets, Liens and worlds: their events, state and checks. Pure."""
