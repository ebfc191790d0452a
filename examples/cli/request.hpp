#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <ergm/graph/network.hpp>

namespace cli {

/// What the command line asks for. Absent values take the library's defaults.
struct Request {
  std::function<ergm::AnyNetwork()> load_network;  ///< Empty if the command goes on from saved fits.
  std::vector<std::string> saved_fits;
  std::vector<std::string> input_files;  ///< No output may replace one.

  std::string model;
  std::string constraints;
  std::vector<double> offsets;
  std::vector<double> targets;
  std::vector<double> coefficients;

  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> threads;
  std::optional<std::uint64_t> chains;

  // fit
  std::string method = "mle";
  std::string approximation = "automatic";
  std::string init;
  std::optional<double> precision;
  std::optional<double> log_likelihood_error;
  std::optional<std::uint64_t> iterations;
  bool no_log_likelihood = false;
  bool no_standard_errors = false;
  bool no_enumeration = false;
  std::string save;

  // simulate, gof and predict
  std::optional<std::uint64_t> samples;
  std::optional<std::uint64_t> burn_in;
  std::optional<std::uint64_t> interval;
  bool given_observed = false;
  bool moments = false;
  std::string networks;
  std::vector<std::string> features;
  std::string terms;
  std::optional<std::uint64_t> distance_sources;
  std::vector<std::array<std::string, 2>> dyads;
  std::string dyads_file;
  bool all_dyads = false;
  std::optional<std::uint64_t> top;
  bool marginal = false;
  bool change_statistics = false;

  // compare and plot
  std::vector<std::string> model_names;
  std::string picture;
  std::vector<std::string> axes;
  std::string plot;

  bool json = false;
  std::string format;
  std::string output;
};

/// Throws if two of the request's outputs are one file, or if check_output_path would.
void check_outputs(const Request& request);

/// Throws if the path is an input's, or cannot be written to. An empty path passes.
void check_output_path(const Request& request, const std::string& path);

enum ExitStatus { answered = 0, no_answer = 1, bad_input = 2 };

ExitStatus run_summary(const Request& request);
ExitStatus run_fit(const Request& request);
ExitStatus run_simulate(const Request& request);
ExitStatus run_gof(const Request& request);
ExitStatus run_predict(const Request& request);
ExitStatus run_show(const Request& request);
ExitStatus run_diagnose(const Request& request);
ExitStatus run_compare(const Request& request);
ExitStatus run_plot(const Request& request);

}  // namespace cli
