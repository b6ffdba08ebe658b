"""What the shipped files and the docs' commands leave a host with."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bot.host.settings import HostMistake, load_settings
from storage.postgres.connecting import required_mode
from tests.harness.hosting import TOKEN

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(os.name == "nt", reason="They are for Linux and macOS")


def follow(doc, pattern, folder):
    """Run a doc's command, as a user whose new files everybody may read."""
    command = re.search(pattern, (ROOT / doc).read_text("utf-8"))[1]
    return subprocess.run(command, shell=True, cwd=folder, umask=0o022).returncode


def mode(path):
    return path.stat().st_mode & 0o777


def test_the_readmes_env_file_is_private(tmp_path):
    shutil.copy(ROOT / ".env.example", tmp_path)
    assert follow("README.md", r"\| 2 \| `(.*?)`", tmp_path) == 0
    assert mode(tmp_path / ".env") == 0o600


@pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl")
def test_that_of_compose_is_too_and_is_never_overwritten(tmp_path):
    make = "docs/postgres.md", r"(\(umask.*COMPOSE_FILE.*\n.*)", tmp_path
    assert follow(*make) == 0
    made = (tmp_path / ".env").read_text()
    assert re.search(r"^POSTGRES_PASSWORD='\w{48}'$", made, re.MULTILINE)
    assert mode(tmp_path / ".env") == 0o600
    assert follow(*make) != 0 and (tmp_path / ".env").read_text() == made


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o600), (0o640, 0o640)])
def test_a_start_closes_an_env_file_that_everybody_could_read(rollwright, tmp_path, before, after):
    # With no token, so that the start goes no further.
    (tmp_path / ".env").write_text("LOG_LEVEL=INFO")
    (tmp_path / ".env").chmod(before)
    assert ("Only its owner" in rollwright("run").err) == (before != after)
    assert mode(tmp_path / ".env") == after


@pytest.mark.skipif(not os.path.ismount("/dev"), reason="It needs a mount")
def test_the_image_keeps_no_file_where_it_would_be_lost(rollwright, monkeypatch):
    image = (ROOT / "deploy/Dockerfile").read_text()
    assert not re.search("^VOLUME", image, re.MULTILINE)
    monkeypatch.setenv(*re.search(r"^ENV (\w+_VOLUME)=(\w+)", image, re.MULTILINE).groups())
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_PATH", "/no-such-volume/rollwright.db")
    with pytest.raises(HostMistake, match="Mount one at /no-such-volume"):
        load_settings()
    assert "on no volume" in rollwright("doctor").err
    assert rollwright("invite").code == 0
    monkeypatch.setenv("DATABASE_URL", "postgresql:///dice")
    assert load_settings().database_url
    monkeypatch.delenv("DATABASE_URL")
    monkeypatch.setenv("DATABASE_PATH", "/dev/folder/rollwright.db")
    assert load_settings().location == Path("/dev/folder/rollwright.db")


def test_the_server_that_compose_runs_is_asked_for_no_tls():
    compose = (ROOT / "deploy/compose.postgres.yaml").read_text()
    assert required_mode(re.search(r"DATABASE_URL: (\S+)", compose)[1]) is None


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="It needs docker-compose")
@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_compose_hands_over_a_password_whole(rollwright, monkeypatch, tmp_path, quote):
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))
    url = f"DATABASE_URL={quote}postgresql://ada:pa$word$$@db.example/dice{quote}"
    (tmp_path / ".env").write_text(f"{(ROOT / '.env.example').read_text()}{url}\r\n")
    meant = load_settings()
    shown = subprocess.check_output(["docker-compose", "config", "--format=json"], cwd="deploy")
    (tmp_path / ".env").unlink()
    # It prints a compose file, in which $$ stands for $.
    for name, value in json.loads(shown)["services"]["bot"]["environment"].items():
        monkeypatch.setenv(name, value.replace("$$", "$"))
    assert load_settings().database_url == meant.database_url
    assert "pa%24word%24%24@" in meant.database_url
