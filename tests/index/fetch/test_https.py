import shutil
import subprocess

import pytest

from index.errors import Problem
from tests.index.fetch.samples import BODY, fetch_url, quietly
from tests.needs import need_program
from tests.webserver import Certificate, WebServer


def self_signed(folder, address):
    certificate = Certificate(folder / "certificate.pem", folder / "key.pem")
    command = f"""
        req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test
        -addext subjectAltName=IP:{address} -addext keyUsage=digitalSignature,keyCertSign
        -out {certificate.path.name} -keyout {certificate.key.name}
    """
    subprocess.run([need_program("openssl"), *command.split()], cwd=folder, check=True)
    return certificate


@pytest.fixture
def certificate(tmp_path):
    return self_signed(tmp_path, "127.0.0.1")


def fetch_securely(certificate, folder):
    with WebServer(certificate) as server:
        url = server.serve("/list", BODY)
        assert url.startswith("https://")
        return fetch_url(url, folder, quietly)


def test_a_certificate_in_ssl_cert_file_is_trusted(certificate, folder, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.path))
    assert fetch_securely(certificate, folder).read_bytes() == BODY


def test_a_certificate_in_the_systems_store_is_trusted(certificate, folder, tmp_path, monkeypatch):
    store = tmp_path / "store"
    store.mkdir()
    shutil.copy(certificate.path, store)
    subprocess.run([need_program("openssl"), "rehash", store], check=True)
    monkeypatch.setenv("SSL_CERT_DIR", str(store))
    assert fetch_securely(certificate, folder).read_bytes() == BODY


def test_an_unknown_certificate_is_refused(certificate, folder):
    with pytest.raises(Problem, match=r"no secure connection: self.signed certificate$"):
        fetch_securely(certificate, folder)


def test_another_hosts_certificate_is_refused(folder, tmp_path, monkeypatch):
    certificate = self_signed(tmp_path, "127.0.0.2")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.path))
    with pytest.raises(Problem, match="no secure connection: IP address mismatch"):
        fetch_securely(certificate, folder)
