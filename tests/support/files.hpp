#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/graph/network.hpp>

namespace support {

/// A temporary folder, removed with all that it holds.
class Folder {
 public:
  Folder() : path_((std::filesystem::temp_directory_path() / "ergm-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return path_ + '/' + name; }

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view text) const {  // NOLINT(modernize-use-nodiscard)
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
  }

 private:
  std::string path_;
};

/// Dyads by label, in an order that does not depend on the nodes': "a-b a-c", or "a>b c>a" with direction.
inline std::string outline(const ergm::AnyNetwork& network, std::span<const ergm::Dyad> dyads) {
  std::vector<std::string> texts;
  for (const ergm::Dyad dyad : dyads) {
    std::string tail = network.label(dyad.tail);
    std::string head = network.label(dyad.head);
    if (network.shape().kind == ergm::Kind::undirected && head < tail) tail.swap(head);
    texts.push_back(tail.append(network.shape().directed() ? ">" : "-").append(head));
  }
  std::sort(texts.begin(), texts.end());
  return ergm::detail::join(texts, " ");
}

inline std::string ties_of(const ergm::AnyNetwork& network) { return outline(network, network.graph().ties()); }
inline std::string missing_of(const ergm::AnyNetwork& network) { return outline(network, network.missing()); }
inline std::string notes_of(const ergm::AnyNetwork& network) { return ergm::detail::join(network.notes(), "\n"); }

/// The labels in order, or an attribute's values: "a|b|c".
inline std::string nodes_of(const ergm::AnyNetwork& network, const std::string& attribute = "") {
  std::vector<std::string> texts;
  for (ergm::Node node = 0; node < network.node_count(); ++node) {
    texts.push_back(attribute.empty() ? network.label(node) : network.attribute(attribute).text(node));
  }
  return ergm::detail::join(texts, "|");
}

}  // namespace support
