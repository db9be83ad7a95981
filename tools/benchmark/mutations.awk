# Lists the mutations of clang-formatted C files, one per line, as tab-separated fields: the file name,
# the line number, a description of the mutation, and the mutated line.
BEGIN {
  OFS = "\t"
  split("< <= <= < > >= >= > == != != ==", pairs, " ")
  for (i = 1; i in pairs; i += 2)
    mutated_operator[pairs[i]] = pairs[i + 1]
}

function print_mutation(column, size, replacement) {
  print FILENAME, FNR, substr($0, column, size) " to " replacement " at column " column,
        substr($0, 1, column - 1) replacement substr($0, column + size)
}

# Replaces comments and string literals with spaces, which preserves the columns.
function mask_comments_and_strings(line,    out, i, c) {
  for (i = 1; i <= length(line); i++) {
    c = substr(line, i, 1)
    if (!in_string && substr(line, i, 2) == "/*")
      in_comment = 1
    if (!in_comment && c == "\"" && substr(line, i - 1, 1) != "\\")
      in_string = !in_string
    out = out (in_comment || in_string ? " " : c)
    if (in_comment && i > 1 && substr(line, i - 1, 2) == "*/")
      in_comment = 0
  }
  sub(/ +$/, "", out)
  return out
}

{
  code = mask_comments_and_strings($0)
  for (column = 2; code !~ /^#/ && column <= length(code); column++) {
    rest = substr(code, column)
    before = substr(code, column - 1, 1)
    if (before !~ /[A-Za-z0-9_.]/ && match(rest, /^(0x[0-9a-f]+|[0-9]+)U?/))
      print_mutation(column, RLENGTH, "(" substr(rest, 1, RLENGTH) " + 1)")
    else if (before == " " && match(rest, /^[<>=!]=? /) && substr(rest, 1, RLENGTH - 1) in mutated_operator)
      print_mutation(column, RLENGTH - 1, mutated_operator[substr(rest, 1, RLENGTH - 1)])
  }
  # A call or an assignment that is the only statement on its line.
  if (previous ~ /([;{})]|else)$/ && code ~ /^ +[*a-z_][]A-Za-z0-9_.>[-]*(\(| [-+|&%]?= |\+\+).*;$/)
    print FILENAME, FNR, "dropped statement", ";"
  if (code != "")
    previous = code
}
