"""The words with which people head their columns and name their attributes."""

import re
from collections.abc import Sequence


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FROM = _set(
    "source src from origin orig sender ego parent citing von quelle de origen origem fuente da sorgente van "
    "bron fra från от источник 起点 源 来源 源节点 始点 送信元 출발"
)
_TO = _set(
    "target tgt trg dst dest destination to receiver recipient alter child cited nach ziel à vers cible "
    "destino a para destinazione naar doel til till до цель 终点 目标 目标节点 終点 送信先 도착"
)
_NAMING = _set("id ids node nodes vertex name label key code index idx")
_WEIGHT = _set("weight weights wt wgt gewicht poids peso pesos waga vikt vægt вес 权重 權重 重み 가중치")
_AMOUNT = _set("value values count counts freq frequency strength anzahl wert valor valeur 次数")
_NEVER_WEIGHT = _set(
    "id ids key index idx no nr code row edge link year years yr jahr année annee año ano anno jaar rok год "
    "年 年份 年度 date datum time timestamp ts t day month week hour start end since period wave season "
    "episode book chapter type kind class category layer relation group label name color colour sign "
    "directed distance dist length km miles cost rank p pvalue"
)
_THINGS = _NAMING | _set(
    "person people actor author user member student employee director character player friend follower "
    "customer company firm board club team group event movie film paper article item product project course "
    "organisation organization plant pollinator species host parasite predator prey site gene protein "
    "country city station airport word tag hashtag topic start end head tail u v i j var col column"
)
GRAND_TOTAL = re.compile(
    "(?i)((grand|row|column) totals?|gesamtergebnis|total (général|general|geral)|totale complessivo"
    "|eindtotaal|общий итог|总计|総計):?"
)
# Each of these can also be a node: Total is an oil company.
TOTAL = re.compile(GRAND_TOTAL.pattern + "|(totals?|totale|totaal|sum|summe|gesamt|all|итого|合计|合計):?")
KEY = _NAMING | _set("knoten nom nombre 节点 名称 名前")
LABEL = ("label", "name")
GROUP = _set("community communities cluster partition module block membership modularity")
COORDINATES = (("x", "y"), ("lon", "lat"), ("lng", "lat"), ("long", "lat"), ("longitude", "latitude"))


def words(heading: str) -> list[str]:
    """ "FromNodeId" and "from_node_id" both give from, node, id."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def named_ends(headings: Sequence[str], exactly: bool = False) -> tuple[int, int] | None:
    """The columns headed like "source" and "target". Unless `exactly`, "from_airport" will do too."""
    split = [words(heading) for heading in headings]

    def best(end: frozenset[str]) -> int | None:
        plain = [
            at for at, found in enumerate(split) if len(rest := set(found) - _NAMING) == 1 and rest <= end
        ]
        loose = [at for at, found in enumerate(split) if end.intersection(found[:1]) and not exactly]
        return min(plain or loose, key=lambda at: len(split[at]), default=None)

    source, target = best(_FROM), best(_TO)
    return None if source is None or target is None else (source, target)


def numbered_ends(headings: Sequence[str]) -> tuple[int, int] | None:
    """The first columns headed like "station1" and "station2", or "A" and "B"."""
    position = {tuple(words(heading)): at for at, heading in reversed(list(enumerate(headings)))}
    for found, at in sorted(position.items(), key=lambda item: item[1]):
        for first, second in (("0", "1"), ("1", "2"), ("a", "b"), ("i", "j"), ("u", "v")):
            twin = tuple(second if word == first else word for word in found)
            if twin != found and twin in position:
                return at, position[twin]
    return None


def named_weight(headings: Sequence[str]) -> int | None:
    """The column or attribute whose name says that it is a weight."""
    split = [set(words(heading)) for heading in headings]
    ranked = (
        [at for at, found in enumerate(split) if found and found <= _WEIGHT]
        or [at for at, found in enumerate(split) if found & _WEIGHT and not found & {"id", "type"}]
        or [at for at, found in enumerate(split) if found & _AMOUNT and not found & _NEVER_WEIGHT]
        or [at for at, found in enumerate(split) if found in ({"w"}, {"n"})]
    )
    return ranked[0] if ranked else None


def says_weight(heading: str) -> bool:
    return bool(_WEIGHT.intersection(words(heading)))


def is_never_weight(heading: str) -> bool:
    """Ids, times, categories and distances are numbers too, but more of them is not a stronger link."""
    return bool(_NEVER_WEIGHT.intersection(words(heading)))


def names_a_kind_of_thing(heading: str) -> bool:
    """As "person", "Authors" and "club_id" do."""
    found = [word for word in words(heading) if not word.isdigit()]
    return bool(found) and all(word in _THINGS or word.removesuffix("s") in _THINGS for word in found)
