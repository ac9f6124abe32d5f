"""What taxonomy expansion and entity typing share."""
