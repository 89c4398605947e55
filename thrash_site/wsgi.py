"""For `manage.py runserver`."""

import os

from django.core.wsgi import get_wsgi_application

from thrash_site import background

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")

application = get_wsgi_application()
background.start()
