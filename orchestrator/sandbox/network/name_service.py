"""Gives a private network its own host names and DNS responses."""

from collections.abc import Awaitable, Callable

from orchestrator.sandbox.network.hosts_file import list_loopback_entries
from orchestrator.sandbox.network.routes import GATEWAY_ADDRESS


def build_resolver_files() -> dict[str, bytes]:
    """Return /etc/resolv.conf and /etc/hosts. Of the host's entries, only the aliases of its loopback are kept."""
    return {
        # The first query can wait for the package managers to report their indexes.
        "/etc/resolv.conf": f"nameserver {GATEWAY_ADDRESS}\noptions timeout:30 attempts:2\n".encode(),
        "/etc/hosts": "".join(" ".join(fields) + "\n" for fields in list_loopback_entries()).encode(),
    }


async def answer_query(packet: bytes, resolve_host: Callable[[str], Awaitable[str | None]]) -> bytes | None:
    """Return the response to a DNS query, or None if it is malformed. No query is forwarded."""
    from dns import exception, flags, message, rcode, rdatatype, rrset

    try:
        query = message.from_wire(packet)
        response = message.make_response(query, recursion_available=True)
        (question,) = query.question
    except exception.DNSException, ValueError:
        return None
    response.flags |= flags.AA
    host = question.name.to_text(omit_final_dot=True).lower()
    if question.rdtype in (rdatatype.A, rdatatype.AAAA):
        if not (address := await resolve_host(host)):
            response.set_rcode(rcode.NXDOMAIN)
        elif question.rdtype == rdatatype.A:
            response.answer.append(rrset.from_text(question.name, 0, "IN", "A", address))
    elif question.rdtype == rdatatype.PTR:
        response.set_rcode(rcode.NXDOMAIN)
    return response.to_wire()
