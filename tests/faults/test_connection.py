"""Certificates, a gateway that stays away, and `doctor --online`."""

import asyncio
import shutil
import ssl
import subprocess

import pytest

from bot.host import connection
from bot.host.mistakes import MISTAKE, TOKEN_REFUSED
from tests.harness.loopback.api import Loopback
from tests.harness.loopback.child import HOST
from tests.harness.loopback.people import Server
from tests.harness.loopback.process import BotProcess, until


async def doctor(loopback, folder, **settings):
    program = "bot", "doctor", "--online"
    async with BotProcess(loopback, folder, program=program, **settings) as process:
        await process.launch()
        code = await process.exit_code()
    assert loopback.token not in process.log and "Traceback" not in process.log
    assert loopback.gateway.identified == 0
    assert all(request.method == "GET" for request in loopback.requests)
    return code, process.log


def installs(*scopes):
    settings = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
    return {"integration_types_config": {"0": settings}}


@pytest.mark.parametrize(
    ("application", "code", "words"),
    [
        (installs("applications.commands", "bot"), 0, "includes the bot"),
        (installs("applications.commands"), MISTAKE, "without the bot"),
        ({"custom_install_url": "https://a.invalid/?scope=bot+identify"}, 0, "includes the bot"),
        ({}, 0, "no install link"),
        (installs("bot"), 0, "User Install is off"),
        ({"integration_types_config": {"0": {}, "1": {}}}, 0, "commands&integration_type=1"),
    ],
)
async def test_doctor_reads_the_install_link(loopback, tmp_path, application, code, words):
    loopback.application = application
    exit_code, log = await doctor(loopback, tmp_path)
    assert exit_code == code and words in log and "token works" in log, log


async def test_doctor_tells_a_refused_token_from_an_outage(loopback, tmp_path):
    code, log = await doctor(loopback, tmp_path, DISCORD_TOKEN=loopback.token[:-4] + "zzzz")
    assert code == TOKEN_REFUSED and "Reset Token" in log, log
    loopback.fail("GET", "/users/@me", 503, message=f"Bad gateway for Bot {loopback.token}")
    code, log = await doctor(loopback, tmp_path)
    assert code == MISTAKE and "cannot be reached" in log, log


def test_there_are_certificates_where_the_system_has_none(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert len(connection.trust().get_ca_certs()) > 50


@pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl to make a certificate")
async def test_a_certificate_that_does_not_verify_is_named_and_the_advice_works(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext subjectAltName=IP:{HOST}"
    )
    files = ["-keyout", key, "-out", certificate]
    await asyncio.to_thread(subprocess.run, making.split() + files, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    async with Loopback(tls=tls) as loopback:
        async with BotProcess(loopback, tmp_path) as bot:
            await bot.launch()
            await bot.says("does not trust the certificate")
        assert "Discord cannot be reached" not in bot.log and "SSL_CERT_FILE" in bot.log
        code, log = await doctor(loopback, tmp_path, SSL_CERT_FILE=certificate)
        assert code == 0, log


async def test_a_gateway_that_stays_away_is_tried_afresh(loopback, tmp_path):
    server, loopback.gateway.down = Server(loopback), True
    async with BotProcess(loopback, tmp_path, program=("tests.faults.impatient", "run")) as bot:
        await bot.launch()
        await bot.says("the gateway does not answer")
        loopback.gateway.down = False
        await until(lambda: loopback.gateway.connected)
        tries = bot.log.count("Next try")
        # Once it is connected, the limit no longer runs.
        await asyncio.sleep(3.5)
        assert "UPP" in await server.referee.slash("traveller roll")
        assert bot.log.count("Next try") == tries
