/* Loads a known list: a directory of case files, each describing a class that is already reported. Not thread-safe. */
#pragma once

#include "oracles/model/class.h"

/* Appends the classes below `directory`, which may be a stored run, to `classes`, which has only known classes. */
[[nodiscard]] bool load_known_classes(const char *directory, GPtrArray *classes, GError **error);
