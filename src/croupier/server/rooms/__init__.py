"""The rooms in use: their queue of requests, its transactions, and who is told of each change."""
