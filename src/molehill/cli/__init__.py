"""The `molehill` command and its subcommands: options in, text out."""
