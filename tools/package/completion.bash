# shellcheck shell=bash
# Completes abifuzz's commands and options, which it parses from --help.

_abifuzz() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
  --target) choices='x86_64-sysv aarch64-aapcs64 x86_64-win64 aarch64-apple x86_64-vectorcall' ;;
  --isa) choices='sse2 avx avx512 neon sve:128 sve:256 sve:512 sve:1024 sve:2048' ;;
  --opt) choices='O0 O1 O2 O3 Os' ;;
  --ffi) choices='vffi libffi libffi= plugin= none' ;;
  --format) choices='text json junit md html' ;;
  --source) choices='guided enumeration random' ;;
  *)
    if ((COMP_CWORD == 1)); then
      choices=$(abifuzz --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
      choices=$(abifuzz --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _abifuzz abifuzz
