# Converts the output of abifuzz --help to a man page.
function escape_hyphens(text) {
  gsub(/-/, "\\-", text)
  return text
}

BEGIN {
  print ".TH ABIFUZZ 1\n.SH NAME\nabifuzz \\- differential ABI conformance fuzzer\n.SH SYNOPSIS"
}

/^(Usage|  or): / {
  sub(/^[^:]*: */, "")
  print escape_hyphens($0) "\n.br"
  next
}

/^[A-Z].*:$/ { print ".SH " toupper(substr($0, 1, length($0) - 1)); next }
/^[A-Z]/ { print ".SH DESCRIPTION\n" $0; next }

/^  [^ ]/ {
  match(substr($0, 3), /  +/)
  print ".TP\n.B " escape_hyphens(substr($0, 3, RSTART - 1))
  $0 = substr($0, RSTART + 2)
}

NF {
  sub(/^ +/, "")
  print escape_hyphens($0)
}

END {
  print ".SH SEE ALSO\nThe manual in share/doc/abifuzz, and\n.BR \"abifuzz\\-nightly \\-\\-help\" ."
}
