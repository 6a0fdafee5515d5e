"""Keeps a session whose agent has finished, so that a repair in this process can continue it with a cached prompt.

A new session cannot replace it: Claude Code adds its own blocks to a conversation, so no other prompt has its prefix.
"""

import threading

from orchestrator.llm.cache_refresh import CACHE_TTL_SECONDS
from orchestrator.llm.claude_code.session import ClaudeCodeSession
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.request import RequestBuilder

MAX_IDLE_SESSIONS = 4


class IdleSessionPool:
    """Holds each session for at most `timeout_seconds`. An idle session waits for a tool result, and makes no call."""

    def __init__(self, timeout_seconds: float = CACHE_TTL_SECONDS) -> None:
        self._timeout_seconds = timeout_seconds
        self._entries: dict[ClaudeCodeSession, tuple[ModelEndpoint, threading.Timer]] = {}
        self._lock = threading.RLock()

    def add_session(self, session: ClaudeCodeSession, endpoint: ModelEndpoint) -> None:
        """Keep `session`. Beyond MAX_IDLE_SESSIONS, close the oldest one."""
        timer = threading.Timer(self._timeout_seconds, self._close_session, [session])
        timer.daemon = True
        with self._lock:
            self._entries[session] = (endpoint, timer)
            timer.start()
            if len(self._entries) > MAX_IDLE_SESSIONS:
                self._close_session(next(iter(self._entries)))

    def take_session(self, request: RequestBuilder, endpoint: ModelEndpoint) -> ClaudeCodeSession | None:
        """Remove and return the session at `endpoint` that has all replies of `request`, if there is one."""
        with self._lock:
            for session, (session_endpoint, timer) in self._entries.items():
                if session_endpoint == endpoint and session.has_same_replies(request):
                    timer.cancel()
                    del self._entries[session]
                    return session
        return None

    def _close_session(self, session: ClaudeCodeSession) -> None:
        with self._lock:
            if entry := self._entries.pop(session, None):
                entry[1].cancel()
                session.process.close()


SHARED_IDLE_SESSIONS = IdleSessionPool()
