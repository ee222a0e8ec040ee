"""What importing, backing up and restoring return."""
