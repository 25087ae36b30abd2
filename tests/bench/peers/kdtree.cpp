// Peer: what an engineer free to use libraries would write. Buffered fread, a vectorisable
// LBP loop with a lookup table, and nanoflann's k-d tree. No validation; ties fall anywhere.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <nanoflann.hpp>
#include <numeric>
#include <string>
#include <vector>

namespace {

using Histogram = std::array<double, 10>;

char buffer[1 << 16];
const char *cursor = buffer, *limit = buffer;

inline int next_byte() {
  if (cursor == limit) {
    cursor = buffer;
    limit = buffer + std::fread(buffer, 1, sizeof buffer, stdin);
    if (cursor == limit) return EOF;
  }
  return *cursor++;
}

inline int read_int() {
  int byte = next_byte(), value = 0;
  while (byte != EOF && byte <= ' ') byte = next_byte();
  for (; byte > ' '; byte = next_byte()) value = value * 10 + byte - '0';
  return value;
}

std::string read_word() {
  std::string word;
  int byte = next_byte();
  while (byte != EOF && byte <= ' ') byte = next_byte();
  for (; byte > ' '; byte = next_byte()) word += char(byte);
  return word;
}

struct Cloud {
  std::vector<Histogram> points;
  std::size_t kdtree_get_point_count() const { return points.size(); }
  double kdtree_get_pt(std::size_t point, std::size_t bin) const { return points[point][bin]; }
  template <class Box>
  bool kdtree_get_bbox(Box&) const {
    return false;
  }
};

template <class Metric>
std::vector<std::uint32_t> neighbours(const Cloud& cloud, const std::vector<Histogram>& queries,
                                      int k) {
  const nanoflann::KDTreeSingleIndexAdaptor<Metric, Cloud, 10> tree(10, cloud, {16});
  std::vector<std::uint32_t> found(queries.size() * k);
  std::vector<double> distances(k);
  for (std::size_t q = 0; q < queries.size(); ++q)
    tree.knnSearch(queries[q].data(), k, &found[q * k], distances.data());
  return found;
}

}  // namespace

int main() {
  read_int();
  const std::size_t size = read_int();
  std::vector<std::uint8_t> image(size * size);
  for (auto& pixel : image) pixel = read_int();
  const std::size_t grid = read_int(), side = read_int();
  std::vector<std::string> classes(read_int());
  for (auto& name : classes) name = read_word();
  const auto read_class = [&] {
    return std::find(classes.begin(), classes.end(), read_word()) - classes.begin();
  };
  const bool manhattan = read_word() == "manhattan";
  const int k = read_int();
  Cloud cloud{std::vector<Histogram>(read_int())};
  std::vector<int> label;
  for (auto& prototype : cloud.points) {
    label.push_back(read_class());
    for (double& bin_value : prototype) {
      const std::string word = read_word();
      std::from_chars(word.data(), word.data() + word.size(), bin_value);
    }
  }

  std::uint8_t bin_by_code[256];
  for (unsigned code = 0; code < 256; ++code)
    bin_by_code[code] = __builtin_popcount((code ^ (code << 1 | code >> 7)) & 255) <= 2
                            ? __builtin_popcount(code)
                            : 9;
  std::vector<std::array<std::uint32_t, 10>> counts(grid * grid);
  std::vector<std::uint8_t> code_row(size);
  for (std::size_t r = 1; r + 1 < size; ++r) {
    const std::uint8_t *up = &image[(r - 1) * size], *row = up + size, *down = row + size;
    std::uint8_t* __restrict codes = code_row.data();
    for (std::size_t c = 1; c + 1 < size; ++c) {
      const std::uint8_t p = row[c];
      codes[c] = (up[c - 1] >= p) | (up[c] >= p) << 1 | (up[c + 1] >= p) << 2 |
                 (row[c + 1] >= p) << 3 | (down[c + 1] >= p) << 4 | (down[c] >= p) << 5 |
                 (down[c - 1] >= p) << 6 | (row[c - 1] >= p) << 7;
    }
    for (std::size_t j = 0; j < grid; ++j) {
      auto& block = counts[r / side * grid + j];
      const std::size_t end = std::min((j + 1) * side, size - 1);
      for (std::size_t c = std::max<std::size_t>(j * side, 1); c < end; ++c)
        ++block[bin_by_code[codes[c]]];
    }
  }
  std::vector<Histogram> histograms(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double total = std::max(1.0, std::accumulate(counts[i].begin(), counts[i].end(), 0.0));
    for (int b = 0; b < 10; ++b) histograms[i][b] = counts[i][b] / total;
  }

  const auto found = manhattan
                         ? neighbours<nanoflann::L1_Adaptor<double, Cloud>>(cloud, histograms, k)
                         : neighbours<nanoflann::L2_Adaptor<double, Cloud>>(cloud, histograms, k);
  std::string out;
  std::vector<int> confusion(classes.size() * classes.size()), votes;
  int correct = 0;
  for (std::size_t block = 0; block < histograms.size(); ++block) {
    votes.assign(classes.size(), 0);
    for (int i = 0; i < k; ++i) ++votes[label[found[block * k + i]]];
    const auto predicted = std::max_element(votes.begin(), votes.end()) - votes.begin();
    const auto truth = read_class();
    ++confusion[truth * classes.size() + predicted];
    correct += truth == predicted;
    (out += classes[predicted]) += '\n';
  }
  for (std::size_t i = 0; i < confusion.size(); ++i)
    (out += std::to_string(confusion[i])) += (i + 1) % classes.size() ? ' ' : '\n';
  std::printf("%sAccuracy: %.4f\n", out.c_str(), double(correct) / histograms.size());
}
