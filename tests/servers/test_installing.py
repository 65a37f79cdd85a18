"""The game, installed away from the checkout, in each way that the README offers."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.environment import PROJECT, clean_environment, shell_block
from tests.support.people import Person
from tests.support.programs import find_program
from tests.support.server import Server
from tests.support.waiting import free_port, is_listening, wait_until


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **{"env": clean_environment()} | options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree as it is, so that what git ignores is missing here too."""
    git, folder = find_program("git", package="git"), tmp_path_factory.mktemp("clone")
    ignored = shutil.ignore_patterns(".git", ".venv", "node_modules", "__pycache__", ".*_cache")
    shutil.copytree(PROJECT, folder, ignore=ignored, dirs_exist_ok=True)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"], ["clean", "-fdx"]):
        run(git, *step, cwd=folder)
    return folder


def assert_serves_the_whole_game(server):
    ann = Person(server, "Ann").sign_up()
    code = ann.play_solo()
    page = ann.http.get(f"/r/{code}/", headers={"Accept-Language": "ca"}).text
    assert "Envia la fila" in page
    for address in re.findall(r'(?:src|href)="(/(?:static|translations)/[^"#]+)', page):
        headers = ann.http.get(address).raise_for_status().headers
        assert ("max-age=31536000" in headers["Cache-Control"], headers["X-Content-Type-Options"]) == (True, "nosniff")
    assert ann.connect(code).guess(1, server.secret(code))["status"] == "won"


@pytest.mark.parametrize("source", ["wheel", "git", "oldest"])
def test_the_installed_command(clone, tmp_path, serve, source):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", tmp_path, clone)
        [requirement] = tmp_path.glob("codebreaker_race-*.whl")
    uv, environment = (sys.executable, "-m", "uv"), tmp_path / "environment"
    run(*uv, "venv", "--python", sys.executable, environment)
    versions = ["--constraint", clone / "requirements.txt"]
    if source == "oldest":
        versions = ["--resolution", "lowest-direct", "--requirement", clone / "pyproject.toml"]
    run(*uv, "pip", "install", "--python", environment, *versions, requirement)
    assert_serves_the_whole_game(serve(command=[environment / "bin" / "codebreaker"]))


def test_make_run(clone, tmp_path):
    make, server = find_program("make", package="make"), Server(tmp_path, port=free_port())
    command = [make, "run", f"PORT={server.port}", f"PYTHON={sys.executable}"]
    with subprocess.Popen(command, cwd=clone, env=server.environment, start_new_session=True) as process:
        try:
            wait_until(lambda: is_listening(server.port) or process.poll() is not None, seconds=600)
            assert_serves_the_whole_game(server)
            assert_the_manuals_client_wins(server, clone)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def assert_the_manuals_client_wins(server, clone):
    host = Person(server, "Host")
    code = host.create_room()
    tab, commands = host.connect(code), shell_block("protocol.md", "client.py")
    commands = commands.replace("http://127.0.0.1:8000/r/K7M2QX9D/", f"{server.url}/r/{code}/")
    with subprocess.Popen(["sh", "-ec", commands], cwd=clone, env=clean_environment()) as client:
        try:
            tab.expect("seat", where=lambda message: message["seat"]["online"], seconds=120)
            tab.send("configure", rules={"pegs": 6, "colours": 7, "rows": 30, "max_repeats": 3})
            tab.send("start")
            assert client.wait(60) == 0
        finally:
            client.kill()
    assert tab.sync()["game"]["boards"][1]["status"] == "won"


@pytest.mark.parametrize(
    "platform", ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "windows"]
)
def test_the_platforms_in_the_readme_need_no_compiler(tmp_path, platform):
    options = ["--dry-run", "--only-binary", ":all:", "--python-platform", platform, "--target", tmp_path]
    environment = clean_environment(MACOSX_DEPLOYMENT_TARGET="15.0")
    run(sys.executable, "-m", "uv", "pip", "install", *options, "-r", PROJECT / "requirements.txt", env=environment)
