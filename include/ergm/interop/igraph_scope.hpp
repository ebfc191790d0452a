#pragma once

#include <igraph.h>

#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/io/message.hpp>

namespace ergm::detail {

/// While one lives, igraph reports to it in place of printing or aborting. igraph keeps its handlers in globals and
/// is not thread-safe as most systems build it, so scopes take turns, and each puts back what it found.
class IgraphScope {
 public:
  explicit IgraphScope(std::string source)
      : lock_(state().turn),
        source_(std::move(source)),
        on_error_(igraph_set_error_handler(keep_error)),
        on_warning_(igraph_set_warning_handler(keep_warning)),
        on_fatal_(igraph_set_fatal_handler(throw_fatal)),
        attributes_(igraph_set_attribute_table(&igraph_cattribute_table)) {
    state().error.clear();
    state().warnings.clear();
  }

  IgraphScope(const IgraphScope&) = delete;
  IgraphScope& operator=(const IgraphScope&) = delete;

  ~IgraphScope() {
    igraph_set_attribute_table(attributes_);
    igraph_set_fatal_handler(on_fatal_);
    igraph_set_warning_handler(on_warning_);
    igraph_set_error_handler(on_error_);
  }

  /// Whether the caller's own graphs keep attributes, and in the form that we can read and write.
  [[nodiscard]] bool caller_has_attributes() const { return attributes_ == &igraph_cattribute_table; }

  /// For making a graph that the caller will use and destroy.
  void use_callers_attributes() const { igraph_set_attribute_table(attributes_); }

  void check(igraph_error_t code) const {
    if (code != IGRAPH_SUCCESS) refuse(source_, 0, {state().error.empty() ? igraph_strerror(code) : state().error});
  }

  [[nodiscard]] static const std::vector<std::string>& warnings() { return state().warnings; }

 private:
  struct State {
    std::mutex turn;
    std::string error;
    std::vector<std::string> warnings;
  };

  /// igraph's handlers take no argument of ours.
  static State& state() {
    static State shared;
    return shared;
  }

  static std::string sentence(std::string_view text) {
    return std::string(text.substr(0, text.find_last_not_of(". \n") + 1));
  }

  /// An error is reported again at each level that it passes; the first report has the cause.
  static void keep_error(const char* reason, const char* /*file*/, int /*line*/, igraph_error_t /*code*/) {
    if (state().error.empty()) state().error = sentence(reason);
    IGRAPH_FINALLY_FREE();
  }

  static void keep_warning(const char* reason, const char* /*file*/, int /*line*/) {
    if (state().warnings.size() < 5) state().warnings.push_back(sentence(reason));
  }

  /// A malformed file can fail one of igraph's assertions, after which the handler must not return.
  static void throw_fatal(const char* reason, const char* /*file*/, int /*line*/) {
    const std::string text = message({"igraph could not go on: ", reason});
    IGRAPH_FINALLY_FREE();
    throw InputError(text);
  }

  std::lock_guard<std::mutex> lock_;
  std::string source_;
  igraph_error_handler_t* on_error_;
  igraph_warning_handler_t* on_warning_;
  igraph_fatal_handler_t* on_fatal_;
  igraph_attribute_table_t* attributes_;
};

/// One of igraph's objects, destroyed with this.
template <class Object, void (*Destroy)(Object*)>
class IgraphOwned {
 public:
  /// `init` initialises the object that it is given, and returns igraph's error code.
  template <class Init>
  IgraphOwned(const IgraphScope& scope, Init init) {
    scope.check(init(&object_));
  }
  IgraphOwned(const IgraphOwned&) = delete;
  IgraphOwned& operator=(const IgraphOwned&) = delete;
  ~IgraphOwned() { Destroy(&object_); }

  [[nodiscard]] Object* get() { return &object_; }

 private:
  Object object_{};
};

using OwnedGraph = IgraphOwned<igraph_t, igraph_destroy>;
using OwnedIntegers = IgraphOwned<igraph_vector_int_t, igraph_vector_int_destroy>;
using OwnedStrings = IgraphOwned<igraph_strvector_t, igraph_strvector_destroy>;

}  // namespace ergm::detail
