import heapq
from collections import defaultdict, deque

import numpy as np

edges = [("a", "b", 7), ("a", "c", 9), ("a", "f", 14), ("b", "d", 15), ("c", "d", 11), ("c", "f", 2)]
edges += [("d", "e", 6), ("e", "f", 9)]
graph = defaultdict(list)
for u, v, w in edges:
    graph[u].append((v, w))
    graph[v].append((u, w))


def hops(source):
    depth, queue = {source: 0}, deque([source])
    while queue:
        u = queue.popleft()
        for v, _ in graph[u]:
            if v not in depth:
                depth[v] = depth[u] + 1
                queue.append(v)
    return depth


def dijkstra(source):
    distance, heap = {}, [(0, source)]
    while heap:
        d, u = heapq.heappop(heap)
        if u in distance:
            continue
        distance[u] = d
        for v, w in graph[u]:
            heapq.heappush(heap, (d + w, v))
    return distance


print(hops("a"), dijkstra("a"), sep="\n")
index = {name: i for i, name in enumerate(sorted(graph))}
D = np.full((len(index),) * 2, np.inf)
D[np.diag_indices_from(D)] = 0
for u, v, w in edges:
    D[index[u], index[v]] = D[index[v], index[u]] = w
links = (np.isfinite(D) & (D > 0)) * 1.0
for k in range(len(D)):
    np.minimum(D, D[:, k, None] + D[k], out=D)
print(D)
rank = np.ones(6) / 6
for _ in range(30):
    rank = 0.15 / 6 + 0.85 * (links / links.sum(0)) @ rank
print(sorted(zip(rank.round(3).tolist(), index), reverse=True)[:3])
