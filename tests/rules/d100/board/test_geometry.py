import pytest

from rules.d100.board.geometry import Circle, Cone, Point, away, bearing, toward


@pytest.mark.parametrize(("aside", "inside"), [(2, True), (-2, True), (3, False)])  # 11.3 and 16.7 degrees
def test_a_cone_of_thirty_degrees(aside, inside):
    assert (Point(aside, -10) in Cone(Point(), heading=0, angle=30, length=20)) is inside


def test_a_blast_that_scatters():
    assert Circle(Point(2, 0), 3).to_edge(Point()) == 1
    assert Point() not in Circle(Point(4, 0), 3)


def test_stepping_toward_and_away():
    assert bearing(Point(), Point(5, 0)) == 90
    assert toward(Point(), Point(6, 8), 5) == Point(3, 4)
    assert toward(Point(), Point(6, 8), 50, stop_short=5) == Point(3, 4)
    assert away(Point(), Point(6, 8), 5) == Point(-3, -4)
