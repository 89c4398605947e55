import pytest
from django.template.loader import render_to_string

from combat.charts import Bar, BarChart, LineChart, Scale, Series, Tick, thinned


@pytest.mark.parametrize(("values", "high"), [([3, 37], 40), ([100], 100), ([0.62], 0.8), ([0], 1), ([], 1)])
def test_a_scale_ends_on_a_round_number(values, high):
    assert Scale.fitting(values).high == pytest.approx(high)


def test_a_scale_keeps_everything_inside_the_plot():
    assert [Scale(10, 30)(value) for value in (0, 10, 15, 99)] == [0, 0, 25, 100]
    assert Scale(0, 0)(0) == 0


def test_ticks_fall_on_round_numbers_and_can_be_thinned():
    ticks = Scale(0, 100).ticks(unit="%")

    assert ticks == [Tick(at, f"{at}%") for at in (0, 25, 50, 75, 100)]
    assert [tick.at for tick in thinned(ticks, gap=30)] == [0, 50, 100]


def test_a_line_skips_level_stretches_and_breaks_where_nothing_is_known():
    points = list(enumerate([10, 10, 10, 5, None, 0]))
    chart = LineChart("Health", [Series("Sora", points)], Scale(0, 5), Scale(0, 10))

    assert chart.lines[0].path == "M0 0L40 0L60 50M100 100"


def test_bars_are_drawn_to_scale_with_their_spread_and_their_labels_stay_text():
    chart = BarChart("Wins", [Bar("<Sora>", 30, spread=(20, 40)), Bar("Gorou", 10, "ten")])
    html = render_to_string("components/charts/bars.html", {"chart": chart})

    assert [(row.width, row.spread, row.text) for row in chart.rows] == [(75, (50, 100), "30"), (25, None, "ten")]
    assert "&lt;Sora&gt;" in html
