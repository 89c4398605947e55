import os

import django

from thrash_site import background
from thrash_site.limits.bodies import limit_body_size
from thrash_site.server.handler import PooledHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")
django.setup(set_prefix=False)

application = limit_body_size(PooledHandler())
background.start()
