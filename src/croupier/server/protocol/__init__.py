"""What the server receives and sends, whichever way it travels."""
