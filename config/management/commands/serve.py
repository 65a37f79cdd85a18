from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.server import addresses, startup
from config.server.open_files import raise_open_file_limit
from games.db.postgresql import begin_serving


class Command(BaseCommand):
    help = "Migrate the database, then serve the game."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on your network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        bound, port = startup.check_address(host, port)
        if not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS += [host, *addresses.reachable_hosts(bound)]
            if bound in addresses.EVERYWHERE and (nearby := addresses.network_address()):
                settings.LAN_URL = addresses.url(nearby, port)
        if settings.REDIS_URL:
            startup.check_redis()
        startup.collect_static_files()
        raise_open_file_limit()

        with startup.claimed_database(alone=not settings.REDIS_URL):  # in-process layers cannot hear each other
            # Imported last: the application indexes the static files, and Daphne takes over the loop.
            from config.asgi import application
            from config.server.daphne import run_server

            begin_serving()
            if not run_server(application, bound, port, lambda: self._print_addresses(bound, port)):
                raise CommandError(f"Cannot listen on {host}:{port}.")

    def _print_addresses(self, bound: str, port: int) -> None:
        here = addresses.url("127.0.0.1" if bound in addresses.EVERYWHERE else bound, port)
        lines = [f"Codebreaker is running at {here}/"]
        if settings.PUBLIC_URL:
            lines.append(f"Players use {settings.PUBLIC_URL}/")
        elif settings.LAN_URL:
            lines.append(f"Phones on the same network can use {settings.LAN_URL}/")
        elif addresses.is_loopback(bound):
            lines.append("Only this computer can reach it. To let phones in, serve with --host 0.0.0.0")
        self.stdout.write("\n".join([*lines, "Press Ctrl+C to stop."]))
        self.stdout.flush()
