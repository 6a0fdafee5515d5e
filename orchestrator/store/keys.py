"""The name of every Redis key and hash field. The values are the stored format, and must never change.

The Lua scripts use the same names, such as `RunField.STATE`: `scripts.py` replaces each with its value.
"""

from enum import StrEnum

EVENT_FIELD = "event"
"""The only field of an entry in an event stream."""


class GlobalKey(StrEnum):
    """The keys that all runs and queues share."""

    RUN_IDS = "orchestrator:runs"
    UNTRIMMED_RUN_IDS = "orchestrator:untrimmed"
    DELETED_RUN_IDS = "orchestrator:forgotten"
    HEARTBEAT = "orchestrator:pulse"


class KeyPrefix(StrEnum):
    """The first part of a key. RUN is followed by a run id, QUEUE by a short name, and the others by a queue's name."""

    RUN = "orchestrator:run"
    QUEUE = "orchestrator:queue"
    WORKERS = "orchestrator:workers"
    SCHEDULE = "orchestrator:due"
    WAKE_SIGNAL = "orchestrator:wake"
    LAST_SERVED = "orchestrator:served"
    WATCHED_ISSUES = "orchestrator:issues"  # Followed by a repository's id.
    FORGE_LOCK = "orchestrator:forge_lock"  # Followed by a run id, or by a repository's id and an issue's number.


class RunKey(StrEnum):
    """The suffix of each key that exists once per run. Deleting a run deletes all of them."""

    STEP_IDS = "steps"
    OPEN_STEP_IDS = "open"
    RESULTS = "results"
    ROUNDS = "rounds"
    PACKS = "packs"
    ATTACHMENTS = "attachments"
    NAMED_JOURNAL_KEYS = "journals"
    EVENTS = "events"
    PERMANENT_EVENTS = "milestones"
    RESERVATIONS = "reservations"
    RESERVATION_QUEUE = "reservation_queue"
    ISSUE = "issue"
    PULL_REQUEST = "pull_request"
    STOP = "stop"
    PAUSE = "pause"
    DIRECTIVE = "directive"
    READ_DIRECTIVES = "directives"
    TASKS = "tasks"
    LIVE_TASK_IDS = "live_tasks"


class StepKey(StrEnum):
    """The part between a run's key and a step id, for each key that exists once per step."""

    STATE = "step"
    JOURNAL = "journal"
    SNAPSHOTS = "snapshots"


class RunField(StrEnum):
    """The fields of a run's hash, apart from those of UsageField."""

    ID = "id"
    FORMAT_VERSION = "format"
    QUEUE = "queue"
    SPEC = "spec"
    SUMMARY = "card"
    VERSION = "version"
    CREATED_AT_MS = "created"
    STATE = "state"
    END_REASON = "reason"
    END_CAUSE = "cause"
    END_TOKEN = "ended_by"
    DIRECTIVE_TOKEN = "told"
    STOP_MODE = "stopping"
    HAS_STARTED = "started"
    HAS_PAUSED_STEPS = "held_back"
    HAS_PROVISIONAL_ROUND = "provisional"
    UNSUPPORTED_REASON = "unsupported"
    UNPRICED_MODEL = "unpriced"
    PULLED_COMMIT = "pulled"
    BACKLOG_ID = "backlog"
    TASK_ID = "task"
    TASK_POSITION = "position"
    USD_LIMIT = "usd_limit"
    TOKEN_LIMIT = "token_limit"
    ELAPSED_MS = "ms"
    COUNTED_UNTIL_MS = "beat"


class StepField(StrEnum):
    """The fields of a step's hash, apart from those of UsageField."""

    STEP = "step"
    FENCE = "fence"
    CLAIM_TOKEN = "token"
    WORKER = "worker"
    LEASE_EXPIRY_MS = "lease"
    NOT_BEFORE_MS = "not_before"
    CLAIM_COUNT = "claims"
    TAKEOVER_COUNT = "takeovers"
    WRITE_COUNT = "writes"
    PUBLISH_COUNT = "published"
    PUBLISHED_AT_MS = "published_at"
    SUSPENSION = "suspension"
    DIRECTIVE = "directive"
    ACTION = "action"
    WAIT_REASON = "wait_reason"
    ELAPSED_MS = "ms"
    COUNTED_UNTIL_MS = "beat"


class UsageField(StrEnum):
    """The counters in both a run's and a step's hash. Each value is also the name of a field of `Usage`."""

    INPUT_TOKENS = "input_tokens"
    OUTPUT_TOKENS = "output_tokens"
    CACHE_READ_TOKENS = "cache_read_tokens"
    CACHE_WRITE_TOKENS = "cache_write_tokens"
    USD = "usd"


class HeartbeatField(StrEnum):
    """The fields of GlobalKey.HEARTBEAT."""

    LATEST_MS = "last"
    UNINTERRUPTED_SINCE_MS = "since"


class StopMode(StrEnum):
    """The values of RunField.STOP_MODE."""

    NOW = "now"
    AFTER_ROUND = "after the round"


def join_key(*parts: str) -> str:
    """Return the key that consists of `parts`."""
    return ":".join(parts)


def get_run_key(run_id: str, *parts: str) -> str:
    """Return the key of a run's hash, or with `parts` one of the run's other keys."""
    return join_key(KeyPrefix.RUN, run_id, *parts)
