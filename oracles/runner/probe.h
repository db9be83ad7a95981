/* Observes the location at which a party reads and writes each byte of each value.
 *
 * Read locations are exact, because each register and stack byte encodes its own offset (see trace.h). A written byte
 * may also have temporary copies. The probe reports the location from which the same party reads that byte if it holds
 * a copy, and otherwise the first copy. */
#pragma once

#include "oracles/runner/call.h"

/* Probes the placement of party index `party`, whose code is `endpoint`, and writes it to the results file. The
 * compiled endpoint `fallback` supplies the caller or callee that a PARTY_FOREIGN `endpoint` lacks. */
void probe_party(struct call_state *call, const struct endpoint *endpoint, const struct endpoint *fallback,
                 uint8_t party);
