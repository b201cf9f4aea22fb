"""The screens that are pages under tabs."""
