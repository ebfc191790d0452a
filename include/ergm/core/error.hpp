#pragma once

#include <stdexcept>

#include <ergm/core/text.hpp>

namespace ergm {

/// Bad input: a file, a term, an argument or an option. A fit that fails is a `Status`, never an exception.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

template <class... Parts>
[[noreturn, gnu::cold]] void fail(const Parts&... parts) {
  throw InputError(concat(parts...));
}

}  // namespace detail
}  // namespace ergm
