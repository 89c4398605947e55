"""Limits on concurrent work. Each web process counts for itself, since it is its threads and sockets that run out."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponseBase]


class Busy(Exception):
    """A quota is used up. The message is for the user."""


class Quota:
    """Allows `each` at once for one user, and `in_all` for the process."""

    def __init__(self, what: str, *, each: int, in_all: int, advice: str = "Let one finish, then try again.") -> None:
        self.what, self.each, self.in_all, self.advice = what, each, in_all, advice
        self._holders: Counter[Hashable] = Counter()
        self._held = 0
        self._lock = threading.Lock()

    @contextmanager
    def place_for(self, holder: Hashable) -> Iterator[None]:
        """Never waits: with no place free, it raises `Busy`."""
        with self._lock:
            if self._holders[holder] >= self.each:
                raise Busy(f"You already have {self.each} {self.what}. {self.advice}")
            if self._held >= self.in_all:
                raise Busy(f"The server has too many {self.what}. Try again in a moment.")
            self._holders[holder] += 1
            self._held += 1
        try:
            yield
        finally:
            with self._lock:
                self._held -= 1
                self._holders[holder] -= 1
                if not self._holders[holder]:
                    del self._holders[holder]


STREAMS = Quota("live pages open", each=24, in_all=1000, advice="Close one, and this page will carry on.")
PRINTING = Quota("PDFs being printed", each=3, in_all=16)
# These two hold a database connection throughout, so together they must stay under `PAGE_CONNECTIONS`.
SEARCHES = Quota("searches running", each=3, in_all=6)
FILES = Quota("imports or exports running", each=2, in_all=6)


def costly(quota: Quota) -> Callable[[View[P]], View[P]]:
    """A view decorator that answers 429 while the quota is used up."""

    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
            try:
                with quota.place_for(request.user.pk):
                    return view(request, *args, **kwargs)
            except Busy as busy:
                response = render(request, "429.html", {"reason": busy}, status=HTTPStatus.TOO_MANY_REQUESTS)
                response["Retry-After"] = "5"
                return response

        vars(wrapper)["quota"] = quota
        return wrapper

    return decorate
