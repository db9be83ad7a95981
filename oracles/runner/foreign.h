/* Loads libffi builds and plugins (PARTY_FOREIGN). load_library and print_library_info exit if loading fails. */
#pragma once

#include "oracles/runner/party.h"

void load_library(size_t library_index, const struct library_file *file);
/* Prints the path, name, version, ABI mask and call modes of `file`, in the format that protocol.h specifies. */
void print_library_info(const struct library_file *file);
