"""A package, so that the dashboard and the browser that these tests share have package scope."""
