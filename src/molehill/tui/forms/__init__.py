"""Forms and menus: the panels that open at the foot of a screen."""
