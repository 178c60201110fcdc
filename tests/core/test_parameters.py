import pytest

from commlab import CommlabError
from commlab.methods.record import K_PER_SIDE, USE_WEIGHTS, K
from commlab.parameters import RESOLUTION, resolve


@pytest.mark.parametrize(
    ("parameter", "given", "checked"),
    [(K, "3", 3), (K, 3.0, 3), (K, "", None), (K_PER_SIDE, "2,3", (2, 3)), (USE_WEIGHTS, "False", False)],
)
def test_typed_text_and_python_values_mean_the_same(parameter, given, checked):
    assert parameter.check(given) == checked


@pytest.mark.parametrize(
    ("parameter", "given"),
    [
        (K, 0),
        (K, 2.5),
        (K, True),
        (K, (2, 3)),
        (RESOLUTION, "nan"),
        (RESOLUTION, None),
        (USE_WEIGHTS, "maybe"),
    ],
)
def test_a_bad_value_is_named(parameter, given):
    with pytest.raises(CommlabError, match=parameter.name):
        parameter.check(given)


def test_an_unknown_setting_lists_the_real_ones():
    with pytest.raises(CommlabError, match=r"no setting 'gamma'.*resolution"):
        resolve([RESOLUTION], {"gamma": 2}, "Leiden")
