//===- fermi-c.h - The C API ----------------------------------------------===//
//
// The text calls, for C and for other languages. libfermi-c.so has its own copy
// of LLVM and exports none of it. Every call is safe from any thread.
//
//===----------------------------------------------------------------------===//

#ifndef FERMI_FERMI_C_H
#define FERMI_FERMI_C_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
// This header has C's names and declarations.
// NOLINTBEGIN(readability-identifier-naming, modernize-use-using)

/// What each call returns. It is never null, and is for fermi_free().
typedef struct {
  /// 1, or 0 if there is an error among the diagnostics.
  int ok;
  /// The output, with a NUL after its `size` bytes. Empty after an error.
  const char *data;
  size_t size;
  const struct fermi_diagnostic *diagnostics;
  size_t diagnostic_count;
} fermi_result;

enum { FERMI_ERROR, FERMI_WARNING, FERMI_NOTE };

typedef struct fermi_diagnostic {
  int severity;
  /// Counted from 1. They are 0 where there is no source.
  unsigned line;
  unsigned column;
  /// The source's name, or from fermi_check() the function and the offset.
  const char *file;
  const char *message;
} fermi_diagnostic;

/// The flags of fermi_assemble() and fermi_assemble_words().
enum {
  FERMI_ELF32 = 1 << 0,
  FERMI_UNCHECKED = 1 << 1,
  FERMI_RESCHEDULE = 1 << 2,
  FERMI_FATAL_WARNINGS = 1 << 3,
  /// `.include` and `.incbin` find nothing.
  FERMI_NO_FILES = 1 << 4,
  FERMI_DIALECT_ASFERMI = 1 << 5,
  FERMI_DIALECT_KEPLERAS = 1 << 6
};

/// The edits of fermi_patch().
enum { FERMI_INSERT, FERMI_REPLACE, FERMI_DELETE, FERMI_REPLACE_BODY };

const char *fermi_version(void);

/// Text to a cubin. With a null \p chip, `.arch` holds, or else sm_20.
fermi_result *fermi_assemble(const char *source, size_t size, const char *chip,
                             unsigned flags);
/// Text to bare code, as 64-bit words.
fermi_result *fermi_assemble_words(const char *source, size_t size,
                                   const char *chip, unsigned flags);

/// In these three, \p image is a cubin if \p bare_chip is null, and otherwise
/// bare code for that chip. A hazard that is an error makes fermi_check() fail.
fermi_result *fermi_list(const void *image, size_t size, const char *bare_chip);
fermi_result *fermi_disassemble(const void *image, size_t size,
                                const char *bare_chip);
fermi_result *fermi_check(const void *image, size_t size,
                          const char *bare_chip);

/// The cubin after one edit at \p offset in \p function.
fermi_result *fermi_patch(const void *cubin, size_t size, const char *function,
                          int edit, uint64_t offset, const char *text);

/// Frees a result and all that it points to. Null is allowed.
void fermi_free(fermi_result *result);

// NOLINTEND(readability-identifier-naming, modernize-use-using)
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif // FERMI_FERMI_C_H
