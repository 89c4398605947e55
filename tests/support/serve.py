"""The process behind the `server` fixture: the real web server, on a database that is already migrated."""

import sys

import django

from tests.support.luck import load_the_dice
from thrash_site.server import web

if __name__ == "__main__":
    django.setup()
    load_the_dice()
    with web.until_stopped(), web.listen("127.0.0.1", int(sys.argv[-1])) as listener, web.closing_the_pool():
        print(f"Ready at 127.0.0.1:{listener.getsockname()[1]}", flush=True)
        web.serve(listener)
