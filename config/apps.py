from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from config.backups import back_up_before_migrating


class ServerConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # The signal is sent once for each app that has models.
        pre_migrate.connect(back_up_before_migrating, sender=apps.get_app_config("games"))
