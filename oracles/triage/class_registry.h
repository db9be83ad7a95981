/* Matches failures with classes. A class registry is a GPtrArray that owns the known and the new classes of a run, as
 * `struct class *`. Not thread-safe. */
#pragma once

#include "oracles/compare/symptom.h"

GPtrArray *create_class_registry();
/* Returns the class or form with the most traits whose pattern and known versions match `evidence`, or nullptr. */
struct class *find_matching_class(const GPtrArray *classes, const struct evidence *evidence);
/* Adds the class of the fully shrunk failure `minimal` to `classes`. If a known class has the same id, and its version
 * ranges include the failing parties, the new class is a form of that class. */
struct class *add_minimal_class(GPtrArray *classes, const struct evidence *minimal);
/* Adds the sign of `original`, which was shrunk to `class`, to `class->pattern`, so later matches skip shrinking. */
void add_pattern_sign(struct class *class, const struct evidence *original);
