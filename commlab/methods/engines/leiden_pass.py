"""One pass of the Leiden algorithm, or of Louvain, on the two-mass score."""

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.jit import kernel
from commlab.methods.engines.two_mass import Network

# A move must gain this share of the node's mass, or rounding could send it to and fro for ever.
TOLERANCE = 1e-11


@kernel
def integers(count: int) -> Ints:
    return np.zeros(count, np.uint32)


@kernel
def reals(count: int) -> Floats:
    return np.zeros(count)


@kernel
def singletons(count: int) -> Ints:
    labels = integers(count)
    for node in range(count):
        labels[node] = node
    return labels


@kernel
def shuffled(count: int, rng: np.random.Generator) -> Ints:
    order = integers(count)
    for node in range(count):
        place = int(rng.random() * (node + 1))
        order[node] = order[place]
        order[place] = node
    return order


@kernel
def totals(labels: Ints, mass: Floats) -> Floats:
    result = reals(len(labels))
    for node in range(len(labels)):
        result[labels[node]] += mass[node]
    return result


@kernel
def renumber(labels: Ints) -> int:
    """Number the groups from 0, in place, and count them."""
    number_after = integers(len(labels))
    count = 0
    for node in range(len(labels)):
        if number_after[labels[node]] == 0:
            count += 1
            number_after[labels[node]] = count
        labels[node] = number_after[labels[node]] - 1
    return count


@kernel
def move_nodes(network: Network, labels: Ints, queue: Ints) -> None:
    """Move each node to its best group, and look again at the neighbours that it leaves behind."""
    start, neighbour, weight, first, second = network
    n_nodes = len(labels)
    group_first, group_second = totals(labels, first), totals(labels, second)
    size, unused, settled = integers(n_nodes), integers(n_nodes), integers(n_nodes)
    link, linked = reals(n_nodes), integers(n_nodes + 1)
    for node in range(n_nodes):
        size[labels[node]] += 1
    n_unused = 0
    for group in range(n_nodes):
        unused[n_unused] = group
        n_unused += size[group] == 0

    head, tail, waiting = 0, 0, n_nodes
    while waiting:
        node = queue[head]
        head = head + 1 if head + 1 < n_nodes else 0
        waiting -= 1
        settled[node] = 1
        n_linked = 0
        for edge in range(start[node], start[node + 1]):
            group = labels[neighbour[edge]]
            linked[n_linked] = group
            n_linked += link[group] == 0
            link[group] += weight[edge]

        own, a, b = labels[node], first[node], second[node]
        group_first[own] -= a
        group_second[own] -= b
        best = own
        best_gain = link[own] - a * group_second[own] - b * group_first[own] + TOLERANCE * (a + b + link[own])
        if best_gain < 0 and size[own] > 1:
            best, best_gain = unused[n_unused - 1], 0.0
        for index in range(n_linked):
            group = linked[index]
            gain = link[group] - a * group_second[group] - b * group_first[group]
            link[group] = 0
            if gain > best_gain:
                best, best_gain = group, gain
        group_first[best] += a
        group_second[best] += b
        if best == own:
            continue

        labels[node] = best
        n_unused -= size[best] == 0
        size[best] += 1
        size[own] -= 1
        unused[n_unused] = own
        n_unused += size[own] == 0
        for edge in range(start[node], start[node + 1]):
            other = neighbour[edge]
            if settled[other] and labels[other] != best:
                settled[other] = 0
                queue[tail] = other
                tail = tail + 1 if tail + 1 < n_nodes else 0
                waiting += 1


@kernel
def refine(network: Network, labels: Ints, order: Ints) -> Ints:
    """Connected parts of the groups: each node that is still alone joins the best part of its own group."""
    start, neighbour, weight, first, second = network
    n_nodes = len(labels)
    part, has_company = singletons(n_nodes), integers(n_nodes)
    part_first, part_second = totals(part, first), totals(part, second)
    link, linked = reals(n_nodes), integers(n_nodes + 1)
    for node in order:
        if has_company[node]:
            continue
        n_linked = 0
        for edge in range(start[node], start[node + 1]):
            other = neighbour[edge]
            if labels[other] == labels[node]:
                linked[n_linked] = part[other]
                n_linked += link[part[other]] == 0
                link[part[other]] += weight[edge]
        best, best_gain = node, 0.0
        for index in range(n_linked):
            candidate = linked[index]
            gain = (
                link[candidate] - first[node] * part_second[candidate] - second[node] * part_first[candidate]
            )
            link[candidate] = 0
            if gain > best_gain:
                best, best_gain = candidate, gain
        if best != node:
            part[node] = best
            has_company[best] = 1
            part_first[best] += first[node]
            part_second[best] += second[node]
    return part


@kernel
def collapse(network: Network, part: Ints, n_parts: int) -> Network:
    """The network whose nodes are the parts."""
    start, neighbour, weight, first, second = network
    member_start, members = integers(n_parts + 1), integers(len(part))
    new_first, new_second = reals(n_parts), reals(n_parts)
    for node in range(len(part)):
        member_start[part[node]] += 1
        new_first[part[node]] += first[node]
        new_second[part[node]] += second[node]
    for each in range(n_parts):
        member_start[each + 1] += member_start[each]
    for node in range(len(part)):
        member_start[part[node]] -= 1
        members[member_start[part[node]]] = node

    room = min(np.int64(start[-1]), n_parts * n_parts)
    new_start, new_neighbour, new_weight = integers(n_parts + 1), np.empty(room, np.uint32), np.empty(room)
    link, linked = reals(n_parts), integers(n_parts + 1)
    n_edges = 0
    for each in range(n_parts):
        n_linked = 0
        link[each] = 1  # Never listed, so that no loop is made.
        for index in range(member_start[each], member_start[each + 1]):
            node = members[index]
            for edge in range(start[node], start[node + 1]):
                other = part[neighbour[edge]]
                linked[n_linked] = other
                n_linked += link[other] == 0
                link[other] += weight[edge]
        link[each] = 0
        for index in range(n_linked):
            other = linked[index]
            new_neighbour[n_edges], new_weight[n_edges] = other, link[other]
            link[other] = 0
            n_edges += 1
        new_start[each + 1] = n_edges
    return Network(new_start, new_neighbour, new_weight, new_first, new_second)


@kernel
def leiden_pass(network: Network, labels: Ints, rng: np.random.Generator, refining: bool) -> None:
    """Move, refine and collapse until nothing joins, changing `labels`. Without refining it is Louvain."""
    groups = labels
    place = singletons(len(labels))  # Each node's place in the collapsed network.
    while True:
        n_nodes = len(groups)
        move_nodes(network, groups, shuffled(n_nodes, rng))
        n_groups = renumber(groups)
        if n_groups == n_nodes:
            break
        part = refine(network, groups, shuffled(n_nodes, rng)) if refining else groups
        n_parts = renumber(part)
        if n_parts == n_nodes:
            part, n_parts = groups, n_groups
        network = collapse(network, part, n_parts)
        part_groups = integers(n_parts)
        for node in range(n_nodes):
            part_groups[part[node]] = groups[node]
        for node in range(len(labels)):
            place[node] = part[place[node]]
        groups = part_groups
    for node in range(len(labels)):
        labels[node] = groups[place[node]]


@kernel
def score(network: Network, labels: Ints) -> float:
    """The two-mass score, less the loops' weight, which no partition changes."""
    start, neighbour, weight, first, second = network
    group_first, group_second = totals(labels, first), totals(labels, second)
    twice_inside = chance = 0.0
    for node in range(len(labels)):
        chance += group_first[node] * group_second[node]
        for edge in range(start[node], start[node + 1]):
            twice_inside += weight[edge] * (labels[neighbour[edge]] == labels[node])
    return twice_inside / 2 - chance


@kernel
def connected_parts(network: Network, labels: Ints) -> Ints:
    """Each group split into its connected pieces, which never lowers the score."""
    start, neighbour = network.start, network.node
    piece, seen, stack = integers(len(labels)), integers(len(labels)), integers(len(labels))
    for root in range(len(labels)):
        if seen[root]:
            continue
        seen[root], stack[0], height = 1, root, 1
        while height:
            height -= 1
            node = stack[height]
            piece[node] = root
            for edge in range(start[node], start[node + 1]):
                other = neighbour[edge]
                if not seen[other] and labels[other] == labels[node]:
                    seen[other], stack[height] = 1, other
                    height += 1
    return piece
