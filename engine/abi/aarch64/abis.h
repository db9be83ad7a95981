/* The read-only definitions of the AArch64 ABIs. */
#pragma once

#include "engine/abi/placement.h"

extern const struct abi vf_aarch64_aapcs64, vf_aarch64_apple;
