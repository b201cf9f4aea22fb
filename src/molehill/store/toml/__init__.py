"""TOML as text: where things stand in it, and how to change them and nothing else."""
