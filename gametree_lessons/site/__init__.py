"""The course as linked pages that need no server."""
