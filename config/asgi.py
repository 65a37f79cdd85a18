import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)  # before any import that needs the models

from channels.routing import ProtocolTypeRouter  # noqa: E402

from config.server.admission import AdmissionMiddleware  # noqa: E402
from config.server.metrics import MetricsMiddleware  # noqa: E402
from config.server.pages import PageHandler, with_static_files  # noqa: E402
from config.server.proxy import ProxyMiddleware  # noqa: E402
from config.server.request_threads import RequestThreadMiddleware  # noqa: E402
from games.live.routing import polls_or, sockets  # noqa: E402

pages = RequestThreadMiddleware(AdmissionMiddleware(PageHandler()))
http = MetricsMiddleware(with_static_files(polls_or(pages)))
application = ProxyMiddleware(ProtocolTypeRouter({"http": http, "websocket": sockets}))
