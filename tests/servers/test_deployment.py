"""What can be checked of the containers without a Docker engine."""

import json
import os
import re
import shutil
import signal
import ssl
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest
import yaml
from websockets.sync.client import connect

from tests.servers.test_installing import assert_serves_the_whole_game, run
from tests.support.environment import PROJECT, clean_environment
from tests.support.people import Person
from tests.support.programs import PostgreSQL, Program, find_program
from tests.support.server import PROBED, Server
from tests.support.waiting import free_port, is_listening, wait_until


def test_the_compose_file(tmp_path):
    plugins = [Path("/usr/libexec/docker/cli-plugins"), Path("/usr/lib/docker/cli-plugins")]
    compose = find_program("docker-compose", package="docker-compose", also_in=plugins)
    shutil.copy(PROJECT / "docker-compose.yml", tmp_path)
    environment = clean_environment(PUBLIC_URL="https://games.example.org")
    whole = yaml.safe_load(run(compose, "config", cwd=tmp_path, env=environment))
    services = whole["services"]

    app, caddy = services["app"], services["caddy"]
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    assert caddy["build"]["dockerfile_inline"].splitlines() == [
        "FROM caddy:2.11",
        "COPY Caddyfile /etc/caddy/Caddyfile",
    ]
    assert {"!Caddyfile"} < set((PROJECT / ".dockerignore").read_text().split())
    database = services["postgres"]["environment"]
    assert "trust" not in database.values()
    assert database["PGPASSFILE"] == app["environment"]["PGPASSFILE"]
    assert f"--uid {database['APP_USER']} " in (PROJECT / "Dockerfile").read_text()
    assert int(app["deploy"]["replicas"]) == 2
    assert app["environment"]["PUBLIC_URL"] == caddy["environment"]["PUBLIC_URL"] == "https://games.example.org"
    assert app["environment"]["CODEBREAKER_TRUSTED_PROXIES"] == caddy["networks"]["edge"]["ipv4_address"]
    assert not app["environment"]["SECRET_KEY"]
    assert [name for name in caddy["networks"] if not whole["networks"][name].get("internal")] == ["public"]
    assert whole["networks"]["public"]["enable_ipv6"] is True
    assert caddy["depends_on"]["app"]["condition"] == "service_started"
    assert "build" not in services["postgres"]
    assert all(one["build"]["pull"] if "build" in one else one["pull_policy"] == "always" for one in services.values())

    (tmp_path / "caddy").write_text('#!/bin/sh\necho "$UPSTREAMS"\n'), (tmp_path / "caddy").chmod(0o755)
    inside = clean_environment(**caddy["environment"], PATH=os.pathsep.join([str(tmp_path), os.environ["PATH"]]))
    listed = run(*(word.replace("$$", "$") for word in caddy["command"]), env=inside)
    assert listed == "to codebreaker-app-1:8000 codebreaker-app-2:8000\n"


def test_a_database_that_trusted_everyone_gets_a_generated_password(tmp_path, serve, monkeypatch):
    with PostgreSQL() as postgresql:
        url, passfile = postgresql.new_database(), tmp_path / "pgpass"
        postgresql.stop()
        # In place of the image's two programs.
        become_its_user = "setpriv --reuid nobody" if os.geteuid() == 0 else ""
        for name, script in (("gosu", f'shift; exec {become_its_user} "$@"'), ("docker-entrypoint.sh", "true")):
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        environment = clean_environment(
            PATH=os.pathsep.join([str(tmp_path), str(postgresql.programs), os.environ["PATH"]]),
            PGDATA=postgresql.folder,
            PGPASSFILE=passfile,
            POSTGRES_USER="codebreaker",
            APP_USER=os.geteuid(),
        )
        passwords = set()
        for _ in range(2):
            run("sh", PROJECT / "deploy" / "postgres.sh", env=environment, cwd=postgresql.folder)
            passwords.add(passfile.read_text().strip().rpartition(":")[2])
        assert [len(password) for password in passwords] == [48]
        postgresql.start()
        with pytest.raises(psycopg.OperationalError, match="no password supplied"):
            psycopg.connect(url)
        monkeypatch.setenv("PGPASSFILE", str(passfile))
        assert_serves_the_whole_game(serve(DATABASE_URL=url))


def test_the_dockerfiles_install_steps_and_health_check(tmp_path, serve):
    dockerfile = (PROJECT / "Dockerfile").read_text()
    source, installed = tmp_path / "source", tmp_path / "opt"
    source.mkdir()
    environment = clean_environment(PATH=os.pathsep.join([f"{installed}/bin", os.environ["PATH"]]))
    for step, words in re.findall(r"^(COPY|RUN) (?!useradd)(.+)", dockerfile, re.MULTILINE):
        if step == "COPY":
            for name in words.split()[:-1]:
                (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(PROJECT / name, source / name)
        else:
            words = words.replace("/opt/codebreaker", str(installed)).replace("python -m", f"{sys.executable} -m")
            run("sh", "-c", words, cwd=source, env=environment)
    shutil.rmtree(source)

    server = serve(command=[installed / "bin" / "codebreaker"])
    assert_serves_the_whole_game(server)
    assert_stops_while_the_coach_works(serve(tmp_path / "slim", command=server.command, PATH=installed / "bin"))
    _, *health_check = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", dockerfile, re.DOTALL)[1])
    run(sys.executable, *(word.replace("8000", str(server.port)) for word in health_check))


def assert_stops_while_the_coach_works(server):
    """With only the runtime's dependencies, and no `pgrep` on its path."""
    ann = Person(server, "Ann")
    ann.play_solo("starter", "/puzzles/")
    workers = [one for one in psutil.Process(server.process.pid).children() if "popen_loky" in " ".join(one.cmdline())]
    assert workers
    for worker in workers:
        worker.suspend()  # so that its next job is under way when the server stops
    with pytest.raises(httpx.ReadTimeout):
        ann.http.post(
            "/puzzles/", data={"level": "easy", "csrfmiddlewaretoken": ann.http.cookies["csrftoken"]}, timeout=1
        )
    server.process.terminate()
    assert server.process.wait(30) == 0


def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    result = Server(tmp_path, PUBLIC_URL="https://games.example.org").manage("check", "--deploy", "--fail-level=INFO")
    assert (result.returncode, "no issues" in result.stdout) == (0, True), result.stderr


class Caddy(Program):
    """Started by the command in the Compose file."""

    def __init__(self, folder, port, **upstreams):
        self.program, self.port = find_program("caddy", package="caddy"), port
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self.environment = clean_environment(
            PUBLIC_URL=f"https://localhost:{port}/",
            CADDY_OPTIONS=f"default_bind 127.0.0.1\nhttp_port {free_port()}",
            XDG_DATA_HOME=folder,
            XDG_CONFIG_HOME=folder,
            **upstreams,
        )
        self._certificates = folder / "caddy/certificates"

    def start(self):
        words = yaml.safe_load((PROJECT / "docker-compose.yml").read_text())["services"]["caddy"]["command"]
        command = [word.replace("$$", "$").replace("/etc/caddy", str(PROJECT)) for word in words]
        self.process = subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port) and any(self._certificates.rglob("*.json")))
        return self


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
def test_a_game_over_https_through_the_caddyfile(tmp_path, serve, postgresql, redis, mishap):
    port = free_port()
    url = f"https://localhost:{port}"
    shared = {"PUBLIC_URL": url, "DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, "command": PROBED}
    servers = [serve(CODEBREAKER_TRUSTED_PROXIES="127.0.0.1", **shared) for _ in range(2)]
    listed = "to " + " ".join(f"127.0.0.1:{server.port}" for server in servers)

    with Caddy(tmp_path, port, UPSTREAMS=listed, REPLICAS=2) as caddy:
        tls = ssl.create_default_context(cafile=caddy.authority)
        http = httpx.Client(base_url=url, verify=tls, trust_env=False, headers={"Origin": url}, timeout=30)
        assert "Strict-Transport-Security" in http.get("/").headers
        created = http.post("/play/", data={"level": "easy", "csrfmiddlewaretoken": http.cookies["csrftoken"]})
        assert "Secure" in created.headers["set-cookie"]
        cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in http.cookies.items())}
        address = f"wss://localhost:{port}/ws{created.headers['location']}"

        def processes_of_a_poll_and_some_sockets():
            before = set(servers[0].sql("SELECT id, process FROM games_connection"))
            assert http.post(f"/poll{created.headers['location']}?cursor=").json()["messages"]
            with ExitStack() as sockets:
                for _ in range(4):
                    socket = connect(address, ssl=tls, origin=url, additional_headers=cookie, proxy=None)
                    assert json.loads(sockets.enter_context(socket).recv(20))["game"]["phase"] == "playing"
                return {
                    process for _, process in set(servers[0].sql("SELECT id, process FROM games_connection")) - before
                }

        [first] = processes_of_a_poll_and_some_sockets()
        whose = "from games.live.runtime import running_hub; result = str(running_hub().process)"
        [serving] = [one for one in servers if one.probe(whose) == str(first)]
        serving.process.send_signal(mishap)

        def is_back():
            with suppress(httpx.TimeoutException):
                return http.get(created.headers["location"], timeout=1).is_success

        try:
            wait_until(is_back, seconds=15)
            [second] = processes_of_a_poll_and_some_sockets()
        finally:
            serving.process.kill()
        assert second != first


def test_pgbouncer_pooling_by_session(tmp_path, serve, postgresql):
    program, port = find_program("pgbouncer", package="pgbouncer", also_in=["/usr/sbin"]), free_port()
    name = postgresql.new_database().rpartition("/")[2]
    settings = Path(postgresql.folder) / "pgbouncer.ini"  # where the user that runs PostgreSQL can read it
    settings.write_text(
        f"[databases]\n{name} = host=127.0.0.1 port={postgresql.port} user=codebreaker\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = session\n"
    )
    with subprocess.Popen([program, "--quiet", settings], user="nobody" if os.geteuid() == 0 else None) as bouncer:
        try:
            wait_until(lambda: is_listening(port))
            assert_serves_the_whole_game(serve(DATABASE_URL=f"postgres://codebreaker@127.0.0.1:{port}/{name}"))
        finally:
            bouncer.kill()
