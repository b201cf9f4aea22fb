"""The computer that Molehill runs on: its folders, disk, clipboard and region, and the user's preferences."""
