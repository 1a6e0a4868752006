"""The folder that `raterlib issue` writes and `raterlib grade` reads. Start at `IssuedFolder`."""
