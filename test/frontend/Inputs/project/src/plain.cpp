int plain() { return COUNT; }
