import gc
import os

import django

from thrash_site import background
from thrash_site.limits.bodies import limit_body_size
from thrash_site.server.handler import PooledHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")
django.setup(set_prefix=False)

application = limit_body_size(PooledHandler())
background.start()

# A full garbage collection walks every cached template and sheet, and stops all requests for 130 to 190 ms. With
# Python's thresholds, three fall in a visit to each page of the benchmark, and with these none.
gc.set_threshold(5_000, 10, 40)
gc.freeze()  # what is loaded by now is never garbage, and leaving it out shortens the rare full collection by a third
