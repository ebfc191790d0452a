#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <ergm/formula/arguments.hpp>
#include <ergm/formula/parser.hpp>
#include <ergm/formula/suggestion.hpp>
#include <ergm/model/model.hpp>

namespace ergm {

namespace detail {

/// Functions that a formula can call by name, each with a signature such as "kstar(k, attr, levels)".
template <class Result>
class CallTable {
 public:
  using Function = std::function<Result(Arguments&)>;

  /// `noun` is what messages call an entry.
  explicit CallTable(const char* noun) : noun_(noun) {}

  /// A sum of signatures gives the function several names.
  void add(std::string_view signatures, const Function& function) {
    for (const Expression& signature : Parser::parse_sum(signatures)) {
      Entry& entry = entries_[signature.word] = {{}, function};
      for (const Expression& parameter : signature.operands) entry.parameters.push_back(parameter.word);
    }
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& entry : entries_) names.push_back(entry.first);
    return names;
  }

  Result operator()(const Expression& call, Calculator& calculator) const {
    const auto found = entries_.find(call.word);
    if (found == entries_.end()) {
      fail("the ", noun_, " \"", call.word, "\" is unknown or not supported", suggestion(call.word, names()));
    }
    try {
      Arguments arguments(call, found->second.parameters, calculator);
      Result result = found->second.function(arguments);
      arguments.check_all_read();
      return result;
    } catch (const InputError& error) {
      fail(call.word, ": ", error.what());
    }
  }

 private:
  struct Entry {
    std::vector<std::string> parameters;
    Function function;
  };

  const char* noun_;
  std::map<std::string, Entry> entries_;
};

}  // namespace detail

/// The terms that a formula can name. Start from `standard_terms()` to add your own; a later name replaces an earlier.
class Registry {
 public:
  /// A term without arguments, under its `name`.
  template <Term T>
  Registry& add(const T& term) {
    return add(term.name, TermList().add(term));
  }

  /// The same under another name.
  Registry& add(std::string_view name, const TermList& terms) {
    table_.add(name, [terms](Arguments& /*none*/) { return terms; });
    return *this;
  }

  /// `signature` lists the parameters in their order, as in "kstar(k, attr, levels)", and `make(Arguments&)` returns
  /// the term.
  template <class Make>
  requires Term<std::invoke_result_t<Make, Arguments&>> Registry& add(std::string_view signature, Make make) {
    if constexpr (std::is_same_v<std::invoke_result_t<Make, Arguments&>, TermList>) {
      table_.add(signature, make);
    } else {
      table_.add(signature, [make](Arguments& arguments) { return TermList().add(make(arguments)); });
    }
    return *this;
  }

  /// Sorted.
  [[nodiscard]] std::vector<std::string> names() const { return table_.names(); }

  /// For the library.
  [[nodiscard]] TermList make(const std::vector<detail::Expression>& calls, detail::Calculator& calculator) const {
    TermList terms;
    for (const detail::Expression& call : calls) {
      if (call.word != "offset") {
        terms.add(table_(call, calculator));
        continue;
      }
      if (call.operands.size() != 1 || !call.operands[0].keyword.empty()) {
        detail::fail("offset takes a term and nothing else, as in offset(edges)");
      }
      std::vector<detail::Expression> inner;
      detail::Parser::flatten(call.operands[0], inner);
      terms.add(Offset<TermList>{make(inner, calculator)});
    }
    return terms;
  }

 private:
  detail::CallTable<TermList> table_{"term"};
};

}  // namespace ergm
