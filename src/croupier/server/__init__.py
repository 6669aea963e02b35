"""HTTP and WebSocket access to rooms: who may come in, in what order, and what they see."""
