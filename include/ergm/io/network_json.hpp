#pragma once

// Optional: it needs nlohmann-json.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/io/json_values.hpp>

namespace ergm::detail {

/// Tail, head, tail, head and so on: a list for each dyad would take several times the memory.
inline Json json_of(std::span<const Dyad> dyads) {
  Json ends = Json::array();
  for (const Dyad dyad : dyads) {
    ends.push_back(dyad.tail);
    ends.push_back(dyad.head);
  }
  return ends;
}

inline Node node_from(const Json& value) {
  if (!value.is_number_unsigned() || value > limits::nodes) fail(value.dump(), " is not a node number or count");
  return value.get<Node>();
}

inline std::vector<Dyad> dyads_from(const Json& list) {
  const Json::array_t& ends = list_from(list);
  if (ends.size() % 2 != 0) fail("a list of dyads has an odd number of ends");
  std::vector<Dyad> dyads;
  for (std::size_t k = 0; k < ends.size(); k += 2) dyads.push_back({node_from(ends[k]), node_from(ends[k + 1])});
  return dyads;
}

/// Numbers keep all their digits, which the text of a level does not.
inline Json json_of(const std::string& name, const Attribute& attribute) {
  const bool numbers = attribute.numeric() && !attribute.levels().empty() && !attribute.logical();
  Json values = Json::array();
  for (Node node = 0; node < attribute.codes().size(); ++node) {
    const std::uint32_t code = attribute.codes()[node];
    values.push_back(!numbers ? Json(attribute.text(node))
                              : json_of(code == Attribute::blank ? std::nan("") : attribute.level_numbers()[code]));
  }
  return {{"name", name}, {numbers ? "numbers" : "texts", std::move(values)}};
}

inline Json json_of(const std::string& name, const DyadCovariate& covariate) {
  std::vector<DyadValue> entries;
  covariate.for_each([&](Dyad dyad, double value) { entries.push_back({dyad, value}); });
  std::sort(entries.begin(), entries.end(), [](auto& a, auto& b) { return a.dyad < b.dyad; });
  std::vector<Dyad> dyads;
  Json values = Json::array();
  for (const DyadValue& entry : entries) {
    dyads.push_back(entry.dyad);
    values.push_back(entry.value);
  }
  return {{"name", name}, {"dyads", json_of(dyads)}, {"values", std::move(values)}};
}

/// The ties keep their order, so that chains repeat what they did on the original.
inline Json json_of(const AnyNetwork& network) {
  const Shape& shape = network.shape();
  Json json{{"kind", kind_name(shape.kind)},
            {"first_mode", shape.first_mode},
            {"self_ties", shape.self_ties},
            {"labels", Json::array()},
            {"ties", json_of(network.graph().ties())},
            {"missing", json_of(network.missing())},
            {"attributes", Json::array()},
            {"dyad_covariates", Json::array()},
            {"notes", network.notes()}};
  Json& labels = json["labels"];
  for (Node node = 0; node < shape.nodes; ++node) labels.push_back(network.label(node));
  for (const auto& entry : network.attributes()) json["attributes"].push_back(json_of(entry.first, entry.second));
  for (const auto& entry : network.dyad_covariates())
    json["dyad_covariates"].push_back(json_of(entry.first, entry.second));
  return json;
}

/// The enumerator whose name is this text.
template <class Enum, class Name>
Enum enumerator_from(const Json& text, std::initializer_list<Enum> values, Name name) {
  for (const Enum value : values) {
    if (text.get<std::string>() == name(value)) return value;
  }
  fail(text.dump(), " is not a known kind, method or status");
}

inline AnyNetwork network_from(const Json& json) {
  const Shape shape{enumerator_from(json.at("kind"), {Kind::undirected, Kind::directed, Kind::bipartite}, kind_name),
                    node_from(json.at("labels").size()), node_from(json.at("first_mode")),
                    json.at("self_ties").get<bool>()};
  if (shape.first_mode != 0 && !shape.bipartite()) fail("only a bipartite network has a first mode");
  AnyNetwork network(Graph(shape, dyads_from(json.at("ties"))), json.at("labels").get<std::vector<std::string>>());
  network.add_missing(dyads_from(json.at("missing")));
  for (const Json& entry : list_from(json.at("attributes"))) {
    network.set_attribute(entry.at("name").get<std::string>(),
                          entry.contains("numbers") ? Attribute(numbers_from(entry.at("numbers")))
                                                    : Attribute(entry.at("texts").get<std::vector<std::string>>()));
  }
  for (const Json& entry : list_from(json.at("dyad_covariates"))) {
    std::vector<DyadValue> entries;
    for (const Dyad dyad : dyads_from(entry.at("dyads"))) {
      entries.push_back({dyad, number_from(entry.at("values").at(entries.size()))});
    }
    network.set_dyad_covariate(entry.at("name").get<std::string>(), entries);
  }
  for (const Json& note : list_from(json.at("notes"))) network.add_note(note.get<std::string>());
  return network;
}

}  // namespace ergm::detail
