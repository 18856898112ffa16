"""The routes. Those under /api/v1 are kept for good; those under /site serve the pages alone."""
