import os

from django.core.asgi import get_asgi_application

from thrash_site import chores
from thrash_site.limits.bodies import limiting_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")

application = limiting_bodies(get_asgi_application())
chores.start()
