from functools import partial

import pytest

from tests.thrash_site.hub.house_rules.desk import Tab


@pytest.fixture
def tab(gm_client, campaign):
    return partial(Tab, gm_client, campaign)
