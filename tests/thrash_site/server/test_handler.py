"""What our ASGI handler assumes of Django's. If one of these fails after an upgrade, read both again."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse
from django.urls import path
from django.utils.deprecation import MiddlewareMixin

from thrash_site.server.handler import PooledHandler


class NotesItsThread(MiddlewareMixin):
    def process_response(self, request, response):
        response.write(f" {threading.current_thread().name} {self.async_mode}")
        return response


def view(request, **kwargs):
    return HttpResponse(threading.current_thread().name)


urlpatterns = [path("page/", view), path("fights/<fight_id>/", view)]


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(("address", "pool"), [("/page/", "request_"), ("/fights/1/", "fight_")])
def test_a_view_and_its_middleware_run_on_one_thread_of_the_right_pool(settings, address, pool):
    settings.MIDDLEWARE = [f"{__name__}.NotesItsThread"]

    async def get():
        client = ApplicationCommunicator(PooledHandler(), {"type": "http", "method": "GET", "path": address})
        await client.send_input({"type": "http.request"})
        assert (await client.receive_output(60))["status"] == 200
        body = (await client.receive_output(60))["body"]
        await client.wait(60)
        return body.decode().split()

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        of_the_view, of_the_middleware, middleware_is_async = thread.submit(asyncio.run, get()).result()

    assert of_the_view.startswith(pool)
    assert (of_the_middleware, middleware_is_async) == (of_the_view, "False")


def test_the_method_that_we_skip_only_checks_the_scope_and_gives_the_request_a_thread():
    assert set(ASGIHandler.__call__.__code__.co_names) == {"ValueError", "ThreadSensitiveContext", "handle"}
