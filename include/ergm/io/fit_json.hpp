#pragma once

// Optional: it needs nlohmann-json.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/io/json_values.hpp>
#include <ergm/io/network_json.hpp>
#include <ergm/io/saved_fit.hpp>
#include <ergm/io/text_file.hpp>
#include <ergm/io/write_file.hpp>

namespace ergm {

namespace detail {

/// Every release reads all earlier versions. Keys may be added without a new version; readers ignore those unknown.
inline constexpr int saved_fit_version = 1;

/// Labels are the bytes of the user's file, and a JSON string must be UTF-8. Any other becomes {"bytes": [...]}.
inline void wrap_raw_bytes(Json& value) {
  if (value.is_structured()) std::for_each(value.begin(), value.end(), wrap_raw_bytes);
  if (!value.is_string()) return;
  const auto dumped = [&](Json::error_handler_t on_error) { return value.dump(-1, ' ', false, on_error); };
  if (dumped(Json::error_handler_t::ignore) == dumped(Json::error_handler_t::replace)) return;
  const auto& text = value.get_ref<const std::string&>();
  value = {{"bytes", std::vector<unsigned char>(text.begin(), text.end())}};
}

/// The parser's callback. It undoes wrap_raw_bytes, and limits the depth, since copying a value recurses.
inline bool keep_parsed(int depth, Json::parse_event_t event, Json& value) {
  if (event == Json::parse_event_t::object_end && value.size() == 1 && value.contains("bytes")) {
    const auto bytes = value["bytes"].get<std::vector<unsigned char>>();
    value = std::string(bytes.begin(), bytes.end());
  }
  return depth < 32;
}

inline Json json_of(const Iteration& iteration) {
  return {{"coef", json_of(iteration.coefficients)}, {"mean", json_of(iteration.mean)},
          {"distance", json_of(iteration.distance)}, {"step_length", json_of(iteration.step_length)},
          {"rejected", iteration.rejected},          {"steps", json_of(iteration.steps)}};
}

/// All but the draws.
inline Json json_of(const Fit& fit) {
  const auto& likelihood = fit.log_likelihood;
  Json json{{"status", status_name(fit.status)},
            {"message", fit.message},
            {"method", method_name(fit.method)},
            {"names", fit.names},
            {"observed", json_of(fit.observed)},
            {"coef", json_of(fit.coefficients)},
            {"se", json_of(fit.standard_errors)},
            {"mc_se", json_of(fit.mc_errors)},
            {"covariance", json_of(fit.covariance)},
            {"offset", fit.offsets},
            {"observed_dyads", fit.observed_dyads},
            {"loglik", likelihood ? json_of(likelihood->value) : Json()},
            {"loglik_mc_se", likelihood ? json_of(likelihood->mc_error) : Json()},
            {"loglik_relative", likelihood && likelihood->relative},
            {"notes", fit.notes},
            {"seconds", fit.seconds},
            {"history", Json::array()}};
  for (const Iteration& iteration : fit.history) json["history"].push_back(json_of(iteration));
  return json;
}

inline Json json_with_draws(const Fit& fit) {
  Json json = json_of(fit);
  for (std::size_t k = 0; k < fit.history.size(); ++k) json["history"][k]["cloud"] = json_of(fit.history[k].cloud);
  json["sample_target"] = json_of(fit.sample_target);
  json["autocorrelation_time"] = fit.autocorrelation_time;
  json["sample"] = Json::array();
  for (const Matrix& chain : fit.sample) json["sample"].push_back(json_of(chain));
  return json;
}

inline Fit fit_from(const Json& json) {
  using enum Status;
  Fit fit;
  fit.status = enumerator_from(
      json.at("status"), {converged, no_mle, not_identified, degenerate, iteration_limit, cancelled}, status_name);
  fit.method = enumerator_from(json.at("method"),
                               {Method::exact, Method::mple, Method::robbins_monro, Method::mcmc_mle}, method_name);
  json.at("message").get_to(fit.message);
  json.at("names").get_to(fit.names);
  json.at("offset").get_to(fit.offsets);
  json.at("observed_dyads").get_to(fit.observed_dyads);
  json.at("notes").get_to(fit.notes);
  json.at("seconds").get_to(fit.seconds);
  fit.autocorrelation_time = std::min(json.value("autocorrelation_time", 0.0), 1e15);
  const std::size_t size = fit.names.size();
  fit.observed = vector_from(json.at("observed"), size);
  fit.coefficients = vector_from(json.at("coef"), size);
  fit.standard_errors = vector_from(json.at("se"), size);
  fit.mc_errors = vector_from(json.at("mc_se"), size);
  fit.covariance = matrix_from(json.at("covariance"), size);
  fit.sample_target = vector_from(json.at("sample_target"), size);
  if (!json.at("loglik").is_null()) {
    fit.log_likelihood = {number_from(json.at("loglik")), number_from(json.at("loglik_mc_se")),
                          json.at("loglik_relative").get<bool>()};
  }
  for (const Json& one : list_from(json.at("history"))) {
    fit.history.push_back({vector_from(one.at("coef"), size), vector_from(one.at("mean"), size),
                           matrix_from(one.at("cloud"), size), number_from(one.at("distance")),
                           number_from(one.at("step_length")), one.at("rejected").get<bool>(),
                           number_from(one.at("steps"))});
  }
  for (const Json& chain : list_from(json.at("sample"))) fit.sample.push_back(matrix_from(chain, size));
  if ((fit.converged() || !fit.history.empty()) && as_size(fit.observed.size()) != size) fail("it has no statistics");
  if (fit.converged() && as_size(fit.coefficients.size()) != size) fail("it has no coefficients");
  return fit;
}

inline SavedFit saved_fit_from(const Json& json) {
  if (!json.contains("format") || json["format"] != "ergm-fit") fail("it is some other kind of file, or is cut short");
  if (const auto version = json.at("version").get<double>(); version > saved_fit_version) {
    fail("it is of version ", version, ", and this release reads up to version ", saved_fit_version);
  }
  SavedFit saved{.network = network_from(json.at("network"))};
  json.at("model").get_to(saved.model);
  json.at("constraints").get_to(saved.constraints);
  saved.offsets = numbers_from(json.at("offset_coef"));
  saved.target_statistics = numbers_from(json.at("target_stats"));
  saved.fit = fit_from(json.at("fit"));
  return saved;
}

}  // namespace detail

/// Numbers are read back to the last bit.
inline std::string to_json(const SavedFit& saved) {
  using namespace detail;
  Json json{{"format", "ergm-fit"},
            {"version", saved_fit_version},
            {"model", saved.model},
            {"constraints", saved.constraints},
            {"offset_coef", json_of(saved.offsets)},
            {"target_stats", json_of(saved.target_statistics)}};
  json["fit"] = json_with_draws(saved.fit);
  json["network"] = json_of(saved.network);
  wrap_raw_bytes(json);
  return json.dump() + '\n';
}

/// `source` names the text in messages.
inline SavedFit saved_fit_from_json(std::string_view text, const std::string& source = "the text") {
  using namespace detail;
  try {
    return saved_fit_from(Json::parse(text, keep_parsed, false));
  } catch (const Json::exception& error) {
    fail(source, " cannot be read as a saved fit: ", error.what());
  } catch (const InputError& error) {
    fail(source, " cannot be read as a saved fit: ", error.what());
  }
}

inline void write_fit(const std::string& path, const SavedFit& saved) { detail::write_file(path, to_json(saved)); }

inline SavedFit read_fit(const std::string& path) { return saved_fit_from_json(detail::read_file(path), path); }

}  // namespace ergm
