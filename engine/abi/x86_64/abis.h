/* The read-only definitions of the x86-64 ABIs. */
#pragma once

#include "engine/abi/placement.h"

/* The default `missing_features` of an x86-64 ABI. Each ABI clears the VFFI_DECLARED_ bit of its own convention. */
constexpr unsigned NOT_ON_X86_64 = VFFI_HAS_SCALABLE | DECLARED_CONVENTIONS;

extern const struct abi vf_x86_64_sysv, vf_x86_64_win64, vf_x86_64_vectorcall;
