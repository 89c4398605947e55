import os

from django.core.asgi import get_asgi_application

from thrash_site import chores

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")

application = get_asgi_application()
chores.start()
