// Any text must give a model and its statistics, or constraints, or an InputError.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/formula/formula.hpp>
#include <ergm/model/statistics.hpp>

namespace {

ergm::AnyNetwork small_network(ergm::Kind kind) {
  const ergm::Shape shape{kind, 6, kind == ergm::Kind::bipartite ? 3U : 0U};
  std::vector<ergm::Dyad> ties = {{0, 3}, {0, 4}, {1, 3}, {4, 1}, {3, 0}, {0, 1}, {2, 4}, {3, 4}};
  std::erase_if(ties, [&](ergm::Dyad tie) { return !shape.has_dyad(tie.tail, tie.head); });
  ergm::AnyNetwork network(ergm::Graph(shape, ties));
  network.set_attribute("a", std::vector<std::string>{"b", "A", "C", "b", "b", "A"});
  network.set_attribute("s", std::vector<std::string>{"F", "M", "F", "", "", ""});
  network.set_attribute("t", std::vector<std::string>{"TRUE", "FALSE", "TRUE", "TRUE", "FALSE", "TRUE"});
  network.set_attribute("x", std::vector<double>{1, 2.5, -2, 1, 0, 4});
  network.set_dyad_covariate("m", std::vector<ergm::DyadValue>{{{0, 3}, 2}, {{2, 5}, -1}});
  return network;
}

template <class Action>
void allow_refusal(Action action) {
  try {
    action();
  } catch (const ergm::InputError&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const ergm::Registry registry = ergm::standard_terms();
  static const std::vector<ergm::AnyNetwork> networks = {
      small_network(ergm::Kind::undirected), small_network(ergm::Kind::directed), small_network(ergm::Kind::bipartite)};
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  allow_refusal([&] {
    const ergm::TermList model = ergm::parse_formula(text, registry);
    for (const ergm::AnyNetwork& network : networks) allow_refusal([&] { ergm::summary(model, network); });
  });
  allow_refusal([&] { ergm::parse_constraints(text, networks[size % networks.size()]); });
  return 0;
}
