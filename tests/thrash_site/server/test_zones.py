import zoneinfo
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone


@pytest.mark.parametrize(("zone", "day"), [("America/Chicago", 7), ("Asia/Tokyo", 8), ("", 8), ("Nowhere/Land", 8)])
def test_a_session_is_dated_by_the_gms_clock(campaign, gm_client, monkeypatch, zone, day):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 3, 8, 1, 30, tzinfo=UTC))
    gm_client.cookies["zone"] = zone

    gm_client.post(reverse("hub:start_session", args=[campaign.pk, 1]))

    assert campaign.game_sessions.get().date == date(2020, 3, day)


def test_the_old_names_that_browsers_send_need_no_zones_from_the_system():
    zoneinfo.reset_tzpath([])
    try:
        assert "Asia/Calcutta" in zoneinfo.available_timezones()
    finally:
        zoneinfo.reset_tzpath()
