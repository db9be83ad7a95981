/* Architecture-specific definitions. Include ffi.h instead of this header. */
#ifndef LIBFFI_TARGET_H
#define LIBFFI_TARGET_H

#if !defined(__linux__) || !defined(__LP64__) || !(defined(__x86_64__) || defined(__aarch64__))
#error "the target is not supported; expected LP64 Linux on x86-64 or AArch64"
#endif

#ifdef __x86_64__
#ifndef X86_64
#define X86_64
#endif
#define X86_ANY
#define FFI_TRAMPOLINE_SIZE 32
#define FFI_TARGET_HAS_AVX_ABIS

typedef enum ffi_abi {
  FFI_FIRST_ABI = 1,
  FFI_UNIX64 = 2,
  FFI_WIN64 = 3,
  FFI_EFI64 = 3,
  FFI_GNUW64 = 4,
  FFI_LAST_ABI = 5,
  FFI_DEFAULT_ABI = 2,
  /* Extensions, numbered above the values that libffi may add: FFI_UNIX64 for code compiled with -mavx or with
   * -mavx512f. If the CPU lacks that ISA level, preparation returns FFI_BAD_ABI. */
  FFI_UNIX64_AVX = 32,
  FFI_UNIX64_AVX512 = 33
} ffi_abi;
#else
#ifndef AARCH64
#define AARCH64
#endif
#define FFI_TRAMPOLINE_SIZE 24

typedef enum ffi_abi { FFI_FIRST_ABI = 0, FFI_SYSV = 1, FFI_WIN64 = 2, FFI_LAST_ABI = 3, FFI_DEFAULT_ABI = 1 } ffi_abi;
#endif

typedef unsigned long ffi_arg;
typedef signed long ffi_sarg;

#define FFI_SIZEOF_ARG 8
#define FFI_SIZEOF_JAVA_RAW 8
#define FFI_CLOSURES 1
#define FFI_GO_CLOSURES 1
#define FFI_NATIVE_RAW_API 0
#define FFI_TARGET_HAS_COMPLEX_TYPE
#define FFI_TARGET_HAS_INT128 1
#define FFI_TARGET_HAS_VECTOR_TYPE

#endif
