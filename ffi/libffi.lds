/* The symbols of libffi 3.8, with the symbol versions that linked programs require. */
LIBFFI_BASE_8.0 {
  global:
    ffi_call; ffi_get_struct_offsets; ffi_prep_cif; ffi_prep_cif_var;
    ffi_ptrarray_to_raw; ffi_raw_call; ffi_raw_size; ffi_raw_to_ptrarray;
    ffi_java_ptrarray_to_raw; ffi_java_raw_call; ffi_java_raw_size; ffi_java_raw_to_ptrarray;
    ffi_type_void; ffi_type_pointer; ffi_type_float; ffi_type_double; ffi_type_longdouble;
    ffi_type_sint8; ffi_type_sint16; ffi_type_sint32; ffi_type_sint64;
    ffi_type_uint8; ffi_type_uint16; ffi_type_uint32; ffi_type_uint64;
  local: *;
};

LIBFFI_BASE_8.1 {
  ffi_get_closure_size; ffi_get_default_abi; ffi_get_version; ffi_get_version_number;
} LIBFFI_BASE_8.0;

LIBFFI_COMPLEX_8.0 {
  ffi_type_complex_float; ffi_type_complex_double; ffi_type_complex_longdouble;
} LIBFFI_BASE_8.0;

LIBFFI_INT128_8.3 { ffi_type_sint128; ffi_type_uint128; } LIBFFI_BASE_8.1;

LIBFFI_CALL_PLAN_8.4 {
  ffi_call_plan_alloc; ffi_call_plan_free; ffi_call_plan_invoke;
} LIBFFI_BASE_8.1;

LIBFFI_CALL_PLAN_8.5 { ffi_call_plan_size; } LIBFFI_CALL_PLAN_8.4;

LIBFFI_CLOSURE_8.0 {
  ffi_closure_alloc; ffi_closure_free; ffi_prep_closure; ffi_prep_closure_loc;
  ffi_prep_raw_closure; ffi_prep_raw_closure_loc;
  ffi_prep_java_raw_closure; ffi_prep_java_raw_closure_loc;
} LIBFFI_BASE_8.0;

LIBFFI_GO_CLOSURE_8.0 { ffi_call_go; ffi_prep_go_closure; } LIBFFI_CLOSURE_8.0;
