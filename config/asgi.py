import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()  # before any import that needs the models

from channels.routing import ProtocolTypeRouter  # noqa: E402

from config.server.admission import AdmissionMiddleware  # noqa: E402
from config.server.metrics import MetricsMiddleware  # noqa: E402
from config.server.proxy import ProxyMiddleware  # noqa: E402
from config.server.request_threads import RequestThreadMiddleware  # noqa: E402
from games.live.routing import polls_or, sockets  # noqa: E402

http = MetricsMiddleware(polls_or(RequestThreadMiddleware(AdmissionMiddleware(pages))))
application = ProxyMiddleware(ProtocolTypeRouter({"http": http, "websocket": sockets}))
