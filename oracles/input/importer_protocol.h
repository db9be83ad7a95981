/* The interface of the importer, a separate program so that only header input needs libclang:
 *
 *   importer TARGET ISA HEADER OUTPUT INVENTORY [CFLAGS...]
 *
 * It writes a case file with the functions and callback types of HEADER to OUTPUT, and the list of its declarations
 * (see inventory.h) to INVENTORY. */
#pragma once

/* The importer's exit status if it cannot convert its HEADER operand. The first line of stderr gives the reason. */
constexpr int IMPORTER_EXIT_INVALID_HEADER = 2;
