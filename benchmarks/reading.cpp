// Time and peak memory of reading a random edge list of mean degree 10, beside igraph's readers.
//
//   reading [MOST_TIES]    The default is 10000000.
//
// igraph's edge list reader takes only node numbers, and leaves repeats and self-ties in. For ids that are text, the
// comparison is with its NCOL reader. Each reading runs in a process of its own, and below 10^7 ties the best of
// three counts.

#include <igraph.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <limits>
#include <string>

#include <ergm/core/random.hpp>
#include <ergm/io/edge_list.hpp>

namespace {

struct Cost {
  double seconds = std::numeric_limits<double>::infinity();  // Of the processor, in user and in system mode.
  double megabytes = 0;
};

void write_ties(const std::string& path, std::size_t ties, const char* prefix) {
  const ergm::detail::File file(std::fopen(path.c_str(), "w"));
  if (!file) ergm::detail::fail("cannot write ", path);
  ergm::Random random(1);
  for (std::size_t tie = 0; tie < ties; ++tie) {
    const unsigned tail = random.below(ties / 5);
    std::fprintf(file.get(), "%s%u %s%u\n", prefix, tail, prefix, random.below(ties / 5));
  }
}

template <class Read>
Cost measure(int runs, Read read) {
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  Cost best;
  for (int run = 0; run < runs; ++run) {
    const pid_t child = fork();
    if (child == 0) _exit(read() ? 0 : 1);
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) ergm::detail::fail("a reading failed");
    best = {std::min(best.seconds, seconds(usage.ru_utime) + seconds(usage.ru_stime)),
            static_cast<double>(usage.ru_maxrss) / 1024};
  }
  return best;
}

bool read_with_igraph(const std::string& path, bool names) {
  igraph_set_attribute_table(&igraph_cattribute_table);
  const ergm::detail::File file(std::fopen(path.c_str(), "r"));
  igraph_t graph;
  return (names ? igraph_read_graph_ncol(&graph, file.get(), nullptr, true, IGRAPH_ADD_WEIGHTS_NO, false)
                : igraph_read_graph_edgelist(&graph, file.get(), 0, false)) == IGRAPH_SUCCESS;
}

void compare(const std::string& path, std::size_t ties, bool names) {
  write_ties(path, ties, names ? "user" : "");
  const int runs = ties < 10'000'000 ? 3 : 1;
  const Cost ours =
      measure(runs, [&] { return ergm::read_edge_list<ergm::Undirected>(path).graph().tie_count() > ties / 2; });
  const Cost theirs = measure(runs, [&] { return read_with_igraph(path, names); });
  std::printf("%10zu  %-8s %9.3f %9.0f %9.3f %9.0f %9.2f\n", ties, names ? "text" : "numbers", ours.seconds,
              ours.megabytes, theirs.seconds, theirs.megabytes, theirs.seconds / ours.seconds);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t most = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 10'000'000;
  std::string path = "/tmp/ergm-reading-XXXXXX";
  close(mkstemp(path.data()));
  int status = 0;
  try {
    std::printf("%10s  %-8s %9s %9s %9s %9s %9s\n", "ties", "ids", "ergm s", "ergm MB", "igraph s", "igraph MB",
                "ratio");
    for (const bool names : {false, true}) {
      for (std::size_t ties = 100'000; ties <= most; ties *= 10) compare(path, ties, names);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  std::remove(path.c_str());
  return status;
}
