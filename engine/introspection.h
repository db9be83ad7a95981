/* The engine's interface to the rest of this repository. Code outside engine/ includes only the public API,
 * engine/base and this header. It is not installed, and may change in any release.
 *
 * oracles/ must take layouts and placements from the compilers, or the engine would be compared with itself. Only
 * VF_INTROSPECT_PLANS exposes the engine's own. Each included header states its ownership and thread-safety rules. */
#pragma once

#include "engine/abi/profiles.h"             /* modelled compiler versions, to select the oracles for vffi */
#include "engine/abi/resolver/plan_status.h" /* whether a set of profiles accepts a signature */
#include "engine/syntax/header_names.h"      /* the system header that defines a type name, for case files */
#include "engine/syntax/printer.h"           /* canonical C text and type numbering, for generated sources */
#include "engine/types/kinds.h"              /* predicates, equality and hashing for type descriptions */

/* Only //engine:plan_introspection defines VF_INTROSPECT_PLANS. oracles/ and reports/ cannot depend on it. */
#ifdef VF_INTROSPECT_PLANS
/* For ffi/, which caches plans and entry points in libffi's structures, and for the tests' fault injectors. */
#include "engine/runtime/closure_pool.h"
#include "engine/runtime/entry_points.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/lock.h"
#include "engine/runtime/plan.h"

/* For fuzz/targets and the benchmark, which place a signature under one profile and emit stubs for any architecture. */
#include "engine/abi/resolver/selection.h"
#include "engine/jit/stubs.h"

/* For fuzz/simd_checks, its fault injector and the benchmark, which select the kernels of each CPU level. */
#include "engine/runtime/host_cpu.h"
#include "engine/simd/kernels.h"
#include "engine/simd/map.h"
#endif
