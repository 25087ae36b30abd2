"""Correct. solutions_test.cpp edits one line of this program for each fault that it checks."""
import math

OFFSETS = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]


def compute_bin(y: int, x: int) -> int:
    bits = [image[y + dy][x + dx] >= image[y][x] for dy, dx in OFFSETS]
    transitions = sum(bits[i] != bits[i - 1] for i in range(8))
    return sum(bits) if transitions <= 2 else 9


def compute_histogram(top: int, left: int) -> list[float]:
    counts = [0] * 10
    for y in range(top, top + S):
        for x in range(left, left + S):
            if 0 < y < L - 1 and 0 < x < L - 1:
                counts[compute_bin(y, x)] += 1
    return [count / max(sum(counts), 1) for count in counts]


def compute_distance(a: list[float], b: list[float]) -> float:
    if metric == "manhattan":
        return sum(abs(u - v) for u, v in zip(a, b))
    return math.sqrt(sum((u - v) ** 2 for u, v in zip(a, b)))


def predict_class(histogram: list[float]) -> str:
    candidates = [(compute_distance(histogram, values), name) for name, values in prototypes]
    candidates.sort(key=lambda candidate: candidate[0])
    neighbours = [name for _, name in candidates[: int(k)]]
    return max(classes, key=neighbours.count)


L, C = int(input()), int(input())
image = [[int(token) for token in input().split()] for _ in range(L)]
G, S = map(int, input().split())
classes = input().split()[1:]
metric, k = input().split()
lines = [input().split() for _ in range(int(input()))]
prototypes = [(line[0], [float(token) for token in line[1:]]) for line in lines]
labels = input().split()

origins = [(row * S, column * S) for row in range(G) for column in range(G)]
predictions = [predict_class(compute_histogram(top, left)) for top, left in origins]
matrix = [[0] * len(classes) for _ in classes]
for label, prediction in zip(labels, predictions):
    matrix[classes.index(label)][classes.index(prediction)] += 1
accuracy = sum(a == b for a, b in zip(labels, predictions)) / len(labels)

print(*predictions, sep="\n")
for entries in matrix:
    print(*entries)
print(f"Accuracy: {accuracy:.4f}")
