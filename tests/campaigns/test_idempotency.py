import re
from uuid import uuid4

import pytest
from django.db import transaction
from django.template import Context, Template

from campaigns.errors import Refused
from campaigns.idempotency import first_time, key_from
from tests.cast import at_once


@pytest.mark.django_db(transaction=True)
def test_of_four_taps_at_once_one_is_first():
    assert sorted(at_once(transaction.atomic(first_time), [uuid4()] * 4)) == [False, False, False, True]


def test_work_that_is_rolled_back_does_not_spend_its_key(db):
    key = uuid4()
    with transaction.atomic():
        first_time(key)
        transaction.set_rollback(True)

    assert first_time(key)


def test_a_key_cannot_be_spent_apart_from_its_work():
    with pytest.raises(transaction.TransactionManagementError):
        first_time(uuid4())


def test_each_form_gets_a_key_of_its_own(rf):
    written = re.findall(r'name="once" value="(.+?)"', Template("{% once %}{% once %}").render(Context()))

    assert len({key_from(rf.post("/", {"once": key})) for key in written}) == 2


@pytest.mark.parametrize("data", [{}, {"once": "\0"}])
def test_a_post_without_a_key_is_refused(rf, data):
    with pytest.raises(Refused, match="out of date"):
        key_from(rf.post("/", data))
