/* The interface for testing an FFI library with `abifuzz --ffi plugin=PATH`. A plugin is a shared library, built for
 * the target, that defines `abifuzz_plugin`. It includes vffi.h but does not link libvffi. All calls come from one
 * thread. */
#ifndef ABIFUZZ_PLUGIN_H
#define ABIFUZZ_PLUGIN_H

#include <vffi.h>

enum { ABIFUZZ_PLUGIN_FORMAT = 1, ABIFUZZ_MAX_WAYS = 3 };

struct abifuzz_layout {
  size_t size, align;
  const unsigned *offsets; /* of the members of a struct or union that are not bit-fields */
};

/* The input of abifuzz_way.prepare. It stays valid until abifuzz_way.release is called on the prepared state. */
struct abifuzz_request {
  const struct vffi_signature *signature;
  struct vffi_target target;
  /* Returns a compiler's layout of a type in `signature`. */
  struct abifuzz_layout (*layout_of)(const struct vffi_type *type);
  vffi_handler handler; /* closures must call this handler, which ignores its `user` argument */
};

/* A call mode of the library, such as calls or closures. Each is a separate party. */
struct abifuzz_way {
  const char *name; /* an identifier, such as "call" */
  /* Returns the `prepared` state for `request->signature`, or NULL if the library's API cannot describe it. */
  void *(*prepare)(const struct abifuzz_way *way, const struct abifuzz_request *request);
  /* Set exactly one of `call` and `closure`. `result` and `args` are as for a vffi_stub. */
  void (*call)(void *prepared, vffi_fn fn, void *result, void *const *args);
  vffi_fn (*closure)(void *prepared);
  /* Optional: overwrites `layout` if the library computes its own layout for `type`. */
  void (*lay_out)(void *prepared, const struct vffi_type *type, struct abifuzz_layout *layout);
  void (*release)(void *prepared);
  void *context; /* user data of the plugin */
};

struct abifuzz_plugin {
  unsigned format;                           /* ABIFUZZ_PLUGIN_FORMAT */
  const char *name;                          /* letters, digits and `_` */
  const char *version;                       /* such as "2.4" */
  unsigned abis;                             /* bit mask: 1 << abi for each supported vffi_abi */
  struct abifuzz_way ways[ABIFUZZ_MAX_WAYS]; /* terminated by an entry whose `name` is NULL */
};

extern const struct abifuzz_plugin abifuzz_plugin;

#endif
