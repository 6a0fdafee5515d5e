"""The Celery worker: one task per role, the gate task, and the background threads."""

from orchestrator.startup import allow_partial_imports, reduce_garbage_collection

reduce_garbage_collection()
allow_partial_imports()
