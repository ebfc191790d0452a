#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include <ergm/io/message.hpp>

namespace ergm::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// All the bytes of a text file or a pipe, but for a UTF-8 byte-order mark. They hold no NUL.
[[gnu::cold]] inline std::string read_file(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse(path, 0, {"cannot read the file: ", std::strerror(errno)});
  const long size = std::fseek(file.get(), 0, SEEK_END) == 0 ? std::ftell(file.get()) : 0;
  std::fseek(file.get(), 0, SEEK_SET);
  constexpr std::size_t block = 1U << 14U;
  std::string text;
  for (std::size_t got = block; got == block;) {
    const std::size_t start = text.size();
    text.append(block, '\0');
    got = std::fread(&text[start], 1, block, file.get());
    if (std::ferror(file.get()) != 0) refuse(path, 0, {"cannot read the file: ", std::strerror(errno)});
    text.erase(start + got);
    if (text.find('\0', start) != std::string::npos) {
      refuse(path, 0,
             {"this is not UTF-8 text. Save a workbook or a UTF-16 file as \"CSV UTF-8\", and unpack a "
              "compressed file"});
    }
    if (start == 0 && size > 0) text.reserve(static_cast<std::size_t>(size) + block);
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace ergm::detail
