"""Provides the certificates with which the gateway serves an index, and verifies the real one."""

import logging
import re
import secrets
import ssl
import tempfile
import threading
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from ipaddress import ip_address
from pathlib import Path

import certifi
from cachetools import cached
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12
from cryptography.x509.oid import ExtendedKeyUsageOID

from orchestrator.sandbox.network.hosts_file import get_literal_address
from orchestrator.sandbox.network.indexes.config import IndexConfig

logger = logging.getLogger(__name__)

_CA_NAME = x509.Name.from_rfc4514_string("CN=Orchestrator sandbox gateway")
_PEM_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
_SYSTEM_BUNDLES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem")
_VALIDITY = timedelta(days=800)


def list_system_bundles() -> list[Path]:
    """Return the files in which this system's programs find the trusted certificates."""
    return list(dict.fromkeys(path.resolve() for path in map(Path, _SYSTEM_BUNDLES) if path.is_file()))


@lru_cache(maxsize=16)
def build_trust_bundle(config: IndexConfig) -> bytes:
    """Return the certificates that the user's tools trust and that of the gateway's CA, as PEM."""
    _, ca_certificate = _get_authority()
    return ca_certificate.public_bytes(serialization.Encoding.PEM) + b"".join(_list_trusted_certificates(config))


@lru_cache(maxsize=16)
def build_java_trust_store(config: IndexConfig, password: str) -> bytes:
    """Return the certificates of `build_trust_bundle` as PKCS #12."""
    entries = []
    for number, text in enumerate(_PEM_CERTIFICATE.findall(build_trust_bundle(config))):
        # Some public roots have a serial number that cryptography deprecates.
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):
            entries.append(pkcs12.PKCS12Certificate(x509.load_pem_x509_certificate(text), b"ca%d" % number))
    return pkcs12.serialize_java_truststore(entries, serialization.BestAvailableEncryption(password.encode()))


@lru_cache(maxsize=16)
def create_client_context(config: IndexConfig) -> ssl.SSLContext:
    """Return a context that trusts what the user's tools do, and not the gateway's CA."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.load_verify_locations(cadata=b"".join(_list_trusted_certificates(config)).decode())
    default_directory = ssl.get_default_verify_paths().capath
    for directory in filter(None, (default_directory, *(str(path) for path in config.ca_paths if path.is_dir()))):
        context.load_verify_locations(capath=directory)
    return context


@cache
def create_server_context(host: str) -> ssl.SSLContext:
    """Return a context with a certificate for `host` from the gateway's CA."""
    ca_key, _ = _get_authority()
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.IPAddress(ip_address(host)) if get_literal_address(host) == host else x509.DNSName(host)
    certificate = (
        _create_builder(x509.Name.from_rfc4514_string("CN=Package index"), key)
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(ca_key.public_key()), critical=False)
        .sign(ca_key, hashes.SHA256())
    )
    encoding = serialization.Encoding.PEM
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    password = secrets.token_hex().encode()
    encryption = serialization.BestAvailableEncryption(password)
    with tempfile.TemporaryFile(buffering=0) as file:  # `ssl` loads keys only from a path.
        file.write(key.private_bytes(encoding, serialization.PrivateFormat.PKCS8, encryption))
        file.write(certificate.public_bytes(encoding))
        context.load_cert_chain(f"/proc/self/fd/{file.fileno()}", password=password)
    return context


@cached({}, condition=threading.Condition())
def _get_authority() -> tuple[ec.EllipticCurvePrivateKey, x509.Certificate]:
    key = ec.generate_private_key(ec.SECP256R1())
    other_usages = ("content_commitment", "key_encipherment", "data_encipherment", "key_agreement")
    disabled_usages = dict.fromkeys((*other_usages, "encipher_only", "decipher_only"), False)
    usage = x509.KeyUsage(digital_signature=True, key_cert_sign=True, crl_sign=True, **disabled_usages)
    return key, (
        _create_builder(_CA_NAME, key)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(usage, critical=True)
        .sign(key, hashes.SHA256())
    )


def _create_builder(subject: x509.Name, key: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
    start_time = datetime.now(UTC) - timedelta(days=1)
    return x509.CertificateBuilder(
        _CA_NAME, subject, key.public_key(), x509.random_serial_number(), start_time, start_time + _VALIDITY
    ).add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)


def _list_trusted_certificates(config: IndexConfig) -> list[bytes]:
    certificates = []
    default_bundle = Path(ssl.get_default_verify_paths().cafile or certifi.where())
    for path in dict.fromkeys((default_bundle, *list_system_bundles(), *config.ca_paths)):
        try:
            certificates += _PEM_CERTIFICATE.findall(path.read_bytes())
        except OSError as error:
            logger.info("Cannot read the CA certificates in %s: %s", path, error)
    return [certificate + b"\n" for certificate in dict.fromkeys(certificates)]
