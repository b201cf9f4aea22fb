"""What a season is: frozen models of its entries, names and chances."""
