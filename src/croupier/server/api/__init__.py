"""The routes and the WebSocket."""
