"""The Whoosh index on disk: the only place that touches Whoosh's private names. It knows nothing of papers."""
