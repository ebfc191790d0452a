#pragma once

// Runs the `ergm` program in a folder of its own.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace program {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// The arguments that read a bundled network.
inline Words bundled(const std::string& name) {
  return {ERGM_DATA_DIR "/" + name + ".edges.csv", "--nodes", ERGM_DATA_DIR "/" + name + ".nodes.csv"};
}

struct Outcome {
  int status = -1;  ///< -1 if a signal ended the program.
  std::string out{};
  std::string err{};
};

class Folder : public support::Folder {
 public:
  void remove(const std::string& name) const { std::filesystem::remove(path(name)); }
  [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }

  /// Standard error goes to the descriptor `err`, if one is given.
  [[nodiscard]] pid_t start(Words words, int err = -1, rlim_t memory = 0) const {
    words.insert(words.begin(), ERGM_PROGRAM);
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const std::string here = path(".");
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child != 0) return child;
    const rlimit limit{memory, memory};
    if (chdir(here.c_str()) != 0 || (memory != 0 && setrlimit(RLIMIT_AS, &limit) != 0)) _exit(127);
    dup2(creat("stdout", 0600), STDOUT_FILENO);
    dup2(err >= 0 ? err : creat("stderr", 0600), STDERR_FILENO);
    execv(arguments[0], arguments.data());
    _exit(127);
  }

  [[nodiscard]] Outcome finish(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout"), read("stderr")};
  }

  [[nodiscard]] Outcome run(const Words& words) const { return finish(start(words)); }

  /// What a command that must succeed prints.
  std::string text(const Words& words) const {
    const Outcome outcome = run(words);
    CAPTURE(words, outcome.out, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }

  Json json(const Words& words) const { return Json::parse(text(words + Words{"--json"})); }

  /// The message of a command that must be refused as bad input.
  [[nodiscard]] std::string refusal(const Words& words) const {
    const Outcome outcome = run(words);
    CAPTURE(words, outcome.out, outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    return outcome.err;
  }
};

}  // namespace program
