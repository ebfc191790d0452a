#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

#include <ergm/core/error.hpp>

#if __has_include(<sys/stat.h>) && __has_include(<unistd.h>)
#include <sys/stat.h>

#include <cstdlib>
#define ERGM_POSIX_FILES
#endif

namespace ergm::detail {

/// Writes and closes. Returns 0, or the error's number.
inline int write_and_close(std::FILE* file, std::string_view text) {
  const bool written = text.empty() || std::fwrite(text.data(), 1, text.size(), file) == text.size();
  const int error = errno;
  if (std::fclose(file) != 0) return errno;
  return written ? 0 : error;
}

/// Writes a new file beside `path` and renames it, so that `path` holds either what it held before or all of `text`.
inline void write_file(const std::string& path, std::string_view text) {
  const auto check = [&path](int error) {
    if (error != 0) fail("cannot write ", path, ": ", std::strerror(error));
  };
  std::string target = path;
#ifdef ERGM_POSIX_FILES
  struct stat status {};
  const bool exists = ::stat(path.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {  // A pipe or a device must not be replaced.
    std::FILE* const file = std::fopen(path.c_str(), "wb");
    check(file == nullptr ? errno : write_and_close(file, text));
    return;
  }
  if (char* const resolved = ::realpath(path.c_str(), nullptr)) {  // Nor must a link.
    target = resolved;
    std::free(resolved);
  }
#endif
  std::string partial;
  std::FILE* file = nullptr;
  for (int attempt = 0; file == nullptr; ++attempt) {
    partial = concat(target, ".part", attempt);
    file = std::fopen(partial.c_str(), "wbx");
    if (file == nullptr && errno != EEXIST) check(errno);
  }
#ifdef ERGM_POSIX_FILES
  if (exists) ::chmod(partial.c_str(), status.st_mode & 0777U);
#endif
  int error = write_and_close(file, text);
  if (error == 0 && std::rename(partial.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) std::remove(partial.c_str());
  check(error);
}

}  // namespace ergm::detail

#undef ERGM_POSIX_FILES
