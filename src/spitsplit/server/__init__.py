"""Private: HTTP, WebSockets and the real clock. It may change in any release."""
