"""The menus of `escarmouche play`."""
