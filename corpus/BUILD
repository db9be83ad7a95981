package(default_visibility = ["//visibility:public"])

filegroup(
    name = "known",
    srcs = glob(["known/**"]),
)

filegroup(
    name = "cases",
    srcs = glob(["cases/**"]),
)

filegroup(
    name = "seeds",
    srcs = glob(["seeds/**"]),
)

filegroup(
    name = "panel",
    srcs = glob(["panel/**"]),
)

filegroup(
    name = "subjects",
    srcs = glob(["subjects/**"]),
)

filegroup(
    name = "headers",
    srcs = glob(["headers/**"]),
)
