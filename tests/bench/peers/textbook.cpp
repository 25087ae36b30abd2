// Baseline: the solution as it is usually written. No validation; doubles decide ties.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  int size, grid, side, class_count, k, n;
  std::cin >> size >> size;
  std::vector<std::vector<int>> image(size, std::vector<int>(size));
  for (auto& row : image)
    for (int& pixel : row) std::cin >> pixel;
  std::cin >> grid >> side >> class_count;
  std::vector<std::string> classes(class_count);
  for (auto& name : classes) std::cin >> name;
  const auto read_class = [&] {
    std::string name;
    std::cin >> name;
    return std::find(classes.begin(), classes.end(), name) - classes.begin();
  };
  std::string metric;
  std::cin >> metric >> k >> n;
  const bool manhattan = metric == "manhattan";
  std::vector<long> label(n);
  std::vector<std::array<double, 10>> prototypes(n);
  for (int i = 0; i < n; ++i) {
    label[i] = read_class();
    for (double& bin_value : prototypes[i]) std::cin >> bin_value;
  }

  const int dr[] = {-1, -1, -1, 0, 1, 1, 1, 0}, dc[] = {-1, 0, 1, 1, 1, 0, -1, -1};
  std::vector<std::array<double, 10>> histograms(grid * grid);
  for (int r = 1; r + 1 < size; ++r)
    for (int c = 1; c + 1 < size; ++c) {
      int bits[8], ones = 0, changes = 0;
      for (int i = 0; i < 8; ++i) ones += bits[i] = image[r + dr[i]][c + dc[i]] >= image[r][c];
      for (int i = 0; i < 8; ++i) changes += bits[i] != bits[(i + 1) % 8];
      ++histograms[r / side * grid + c / side][changes <= 2 ? ones : 9];
    }

  std::vector<std::vector<int>> confusion(class_count, std::vector<int>(class_count));
  int correct = 0;
  for (auto& histogram : histograms) {
    const double total = std::max(1.0, std::accumulate(histogram.begin(), histogram.end(), 0.0));
    for (double& bin_value : histogram) bin_value /= total;
    std::vector<std::pair<double, int>> ranked(n);
    for (int i = 0; i < n; ++i) {
      double sum = 0;
      for (int b = 0; b < 10; ++b) {
        const double difference = histogram[b] - prototypes[i][b];
        sum += manhattan ? std::abs(difference) : difference * difference;
      }
      ranked[i] = {manhattan ? sum : std::sqrt(sum), i};
    }
    std::partial_sort(ranked.begin(), ranked.begin() + k, ranked.end());
    std::vector<int> votes(class_count);
    for (int i = 0; i < k; ++i) ++votes[label[ranked[i].second]];
    const auto predicted = std::max_element(votes.begin(), votes.end()) - votes.begin();
    const auto truth = read_class();
    ++confusion[truth][predicted];
    correct += truth == predicted;
    std::printf("%s\n", classes[predicted].c_str());
  }
  for (const auto& row : confusion)
    for (int c = 0; c < class_count; ++c)
      std::printf("%d%c", row[c], c + 1 < class_count ? ' ' : '\n');
  std::printf("Accuracy: %.4f\n", double(correct) / (grid * grid));
}
