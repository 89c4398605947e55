"""The smallest live site: a board that shows whatever HTML a test puts in its table."""

from itertools import count

from django.contrib.auth import get_user_model, logout
from django.contrib.auth.decorators import login_not_required
from django.db import connection, transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from thrash_site import live

CREATE_TABLE = "CREATE TABLE board (number serial, place text, html text)"
renders = count(1)


def write(place, html, topic="board"):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO board (place, html) VALUES (%s, %s)", [place, html])
        live.publish(topic)


def read(after=0):
    with connection.cursor() as cursor:
        cursor.execute("SELECT number, place, html FROM board ORDER BY number")
        rows = cursor.fetchall()
    return live.Update(
        regions={place: html for _, place, html in rows if place in ("score", "panel")},
        entries=[live.LogItem(number, html) for number, place, html in rows if place == "log" and number > after],
    )


def board(request):
    update = read()
    return render(request, "board.html", {"update": update, "after": update.entries and update.entries[-1].cursor})


def board_stream(request):
    def render_board(after):
        if get_user_model().objects.get(pk=request.user.pk).username == "Banned":
            return live.Leave("/goodbye/")
        return read(after)

    return live.stream(request, topics=["board", "club"], audience=request.user.pk, render=render_board)


def counted_stream(request):
    return live.stream(
        request, topics=["board"], audience="all", render=lambda after: live.Update({"renders": str(next(renders))})
    )


def keeping_stream(request):
    def render_counts(after):
        return live.Update({"kept": str(live.shared("count", lambda: next(renders), until="club")), **read().regions})

    return live.stream(request, topics=["board", "club"], audience="all", render=render_counts)


@csrf_exempt
def say(request):
    write("log", f"<li>{request.POST['word']}</li>")
    return HttpResponse(status=204)


def sign_out(request):
    logout(request)
    return HttpResponse("Signed out")


@login_not_required
def blank(request):
    return HttpResponse("Nothing here")


urlpatterns = [
    path("", board),
    path("stream/", board_stream),
    path("counted/", counted_stream),
    path("keeping/", keeping_stream),
    path("say/", say),
    path("sign-out/", sign_out),
    *[path(route, blank) for route in ("sign-in/", "goodbye/", "favicon.ico")],
]
