# Turns the cpp blocks of Markdown pages into one C++ file, with a namespace for each page.
#
#  - `#include` lines move to the top.
#  - A block that holds `int main(`, or whose first line of code starts with struct, class, template, namespace or
#    inline, stands at namespace scope.
#  - Any other block is statements. They see the names of the page's earlier blocks, and may declare them again.
#  - Every page starts with the names of prelude.hpp.
#
# The compiler's messages point at the page and line.

function finish_page() {
  if (pages) body = body "namespace page" pages " {\n" declarations "void run() {\n" statements closers "}\n}\n"
  declarations = statements = closers = ""
}

function finish_block() {
  blocks++
  if (block ~ /int main\(/) {
    declarations = declarations "namespace program" blocks " {\n" block "}\n"
  } else if (first_code ~ /^(struct|class|template|namespace [a-z_:]+ *\{|inline)/) {
    declarations = declarations block
  } else {
    statements = statements "{\n" block
    closers = closers "}\n"
  }
}

FNR == 1 { finish_page(); pages++ }

inside && /^ *```/ { inside = 0; finish_block(); next }

inside {
  line = $0
  sub(/^ +/, "", line)
  if (line ~ /^#include/) {
    includes = includes line "\n"
    line = ""
  }
  if (first_code == "" && line !~ /^\/\//) first_code = line
  block = block line "\n"
}

/^ *```(cpp|c\+\+)/ {
  inside = 1
  first_code = ""
  block = "#line " (FNR + 1) " \"" FILENAME "\"\n"
}

END {
  finish_page()
  if (!blocks) {
    print "no cpp block was found" > "/dev/stderr"
    exit 1
  }
  printf "#include \"prelude.hpp\"\n%s%s", includes, body > output
}
