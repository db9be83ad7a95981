/* Plans, callees and handlers that the engine's tests share. Each function fails the test on an error. */
#pragma once

#include "engine/base/arithmetic.h"
#include "testing/subprocess.h"
#include "testing/test.h"
#include "vffi.h"

enum call_mode { GENERATED, INTERPRETED, CALL_MODE_COUNT };

/* Creates a plan for the host ABI from the first declaration in `text`. The caller owns it. */
struct vffi_plan *create_test_plan(const char *text, enum call_mode mode);

/* The signature of subtract_longs, and of the plans and closures that the functions below call. */
#define LONGS_SIGNATURE "long f(long, long);"
long subtract_longs(long a, long b);
long call_function_via_stub(struct vffi_plan *plan, vffi_fn fn, long a, long b);
/* A closure handler that stores the sum of both `args` and the integer `user` in `result`. */
void add_arguments_and_user_data(void *result, void *const *args, void *user);
long call_closure(const struct vffi_closure *closure, long a, long b);

/* Creates, calls and frees a plan, its stub and a closure in `mode`, with `number` as an argument and as `user`. */
void exercise_runtime(enum call_mode mode, long number);
