#pragma once

// Runs statnet's ergm through peer.R.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

#include <ergm/ergm.hpp>

#include "support/files.hpp"

namespace suite {

/// A folder for the files of one conversation with statnet, removed with this object.
class Peer {
 public:
  /// Lists of numbers by name. It is empty if statnet failed or ran out of time.
  struct Answer {
    std::map<std::string, std::vector<double>> values;
    bool timed_out = false;

    [[nodiscard]] double number(const std::string& name) const {
      return values.contains(name) ? values.at(name).at(0) : std::nan("");
    }
  };

  /// A network that comes with statnet, and whose licence keeps it out of this project.
  [[nodiscard]] ergm::AnyNetwork network(const std::string& name, bool directed) const {
    if (ask({{"task", "export"}, {"data", name}}, 120).values.empty()) {
      ergm::detail::fail("statnet did not export ", name, ": run this through benchmarks/run");
    }
    const ergm::ReadOptions files{.nodes = path("nodes.csv")};
    if (directed) return ergm::read_edge_list<ergm::Directed>(path("edges.csv"), files);
    return ergm::read_edge_list<ergm::Undirected>(path("edges.csv"), files);
  }

  /// The network of the tasks that follow.
  void load(const ergm::AnyNetwork& network) {
    ergm::write_edge_list(path("edges.csv"), network, {.nodes = path("nodes.csv"), .missing = path("missing.csv")});
    shape_ = network.shape();
  }

  /// peer.R lists the tasks and their fields.
  [[nodiscard]] Answer ask(std::map<std::string, std::string> fields, double most_seconds) const {
    fields["directed"] = shape_.directed() ? "TRUE" : "FALSE";
    fields["first_mode"] = std::to_string(shape_.first_mode);
    std::string job;
    for (const auto& field : fields) job += field.first + ": " + field.second + '\n';
    std::ofstream(path("job.txt")) << job;
    std::filesystem::remove(path("answer.txt"));

    // The shell gets paths through its environment, so they need no quoting.
    setenv("ERGM_PEER_FOLDER", path("").c_str(), 1);
    setenv("ERGM_PEER_SCRIPT", ERGM_PEER_SCRIPT, 1);
    const std::string command = ergm::detail::concat("timeout --foreground ", most_seconds,
                                                     R"( "${ERGM_RSCRIPT:-Rscript}" "$ERGM_PEER_SCRIPT" >/dev/null)");
    const int status = std::system(command.c_str());
    if (WIFSIGNALED(status)) ergm::detail::fail("interrupted");
    Answer answer{{}, WEXITSTATUS(status) == 124};
    std::ifstream file(path("answer.txt"));
    for (std::string name, value; status == 0 && file >> name >> value;) {
      answer.values[name].push_back(std::strtod(value.c_str(), nullptr));
    }
    return answer;
  }

  static std::string list(const std::vector<double>& values) {
    std::string text;
    for (const double value : values) text += ergm::detail::concat(value, ' ');
    return text;
  }

 private:
  [[nodiscard]] std::string path(const char* name) const { return folder_.path(name); }

  support::Folder folder_;
  ergm::Shape shape_;
};

}  // namespace suite
